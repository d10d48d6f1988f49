#pragma once

#include "core/features/followup/plans/plan_changes.h"
#include "core/features/followup/rules/classifier.h"
#include "core/features/followup/rules/referents.h"
#include "core/features/followup/rules/replies.h"
#include "core/features/followup/rules/statements.h"

// The parts of `apply_reply`: what reminders and concerns share, and one way of settling each.
namespace kith::followup {

inline constexpr Hours kSameSitting{2};

/// A message, as the functions that apply it need it.
struct Reply {
  const Text& message;
  std::string folded;
  std::vector<Statement> said;
  Referents referents;
  bool is_request = false;
  /// The user quoted a message, and the reminder that it was about is the only referent.
  bool quotes = false;
};

/// What a later message does to the matter that `folded_opening` began.
Effect read_reply(std::string_view folded_opening, std::string_view folded_reply);
std::optional<Moment> new_time(const PersonContext& person, const Item& item, std::string_view folded, bool asked);
/// Whether words that do not name the item still go on about it.
bool goes_on_about(const Item& item, const std::string& heard);
/// A request is a new one unless it plainly replaces the item's time: a reminder too many costs less than a lost one.
bool replaces_time(const PersonContext& person, const Item& item, const Text& message);
ChangePlan move_to(const Item& item, Moment when, bool snooze);

/// Closes or moves the reminders that the message plainly settles.
void settle_reminders(Ledger& ledger, const Reply& reply, Answered& answered);
/// The reminders that the message may have been meant to change, which are left to the agent.
std::vector<Item> doubtful_reminders(const Ledger& ledger, const Reply& reply, const Answered& answered);
/// Closes, moves or adds news to an event, a state or a parked topic.
void settle_concern(Ledger& ledger, Item item, const Reply& reply, Answered& answered);

}  // namespace kith::followup
