#pragma once

#include <optional>
#include <vector>

#include "core/features/followup/rules/classifier.h"
#include "core/features/followup/rules/replies.h"
#include "core/person/question.h"

namespace kith::followup {

/// Kith offers check-ins once, through the agent, and takes a plain yes in the next message.
inline constexpr Question kCheckInOffer{{"care_offered"}};

/// The last turn that was left to the agent. What the agent promises in that turn is its own to keep.
inline constexpr store::Document<int64_t> kTurnLeftToAgent{"left_to_agent"};

struct TurnResult {
  Route route = Route::casual;
  std::optional<Kind> kind;
  /// The items that the message began or added to.
  std::vector<Item> items;
  Answered answered;
  /// Why a request set nothing.
  std::vector<Error> problems;
  /// A request, or part of one, was left to the agent, and a note tells it so.
  bool handed_over = false;
};

/// Follows one message of the user's: settles what it answers, and keeps what it begins. A message that is
/// `about_settings` begins nothing unless it plainly does. `reply_to` is the text of a message that it quotes.
TurnResult follow_turn(Ledger& ledger, const Text& message, bool about_settings, std::string_view reply_to);

/// Keeps an event, a state or a topic, as a new item or as news of a known one.
Item keep_concern(Ledger& ledger, Item news, bool tracked);

/// Follows the agent's answer, and makes a hook of a promise to come back to something.
void follow_answer(Ledger& ledger, const Text& answer);

}  // namespace kith::followup
