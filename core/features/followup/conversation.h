#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/features/followup/items/ledger.h"
#include "core/runtime/brief.h"

// The last few messages, and the thread that they carry into a new session.
namespace kith::followup {

struct Line {
  bool from_user = true;
  std::string text;
  Instant at;
  /// Whether a new session may pick up from this line. Greetings, talk of settings and complaints about Kith may not.
  bool may_lead = true;
};

void record_line(PersonContext& person, Line line);
/// The user's last message that could be "that" in "remind me about that", if it was minutes ago.
std::string last_user_line(const PersonContext& person);
/// What the agent said last, if the user has not spoken since.
std::string last_agent_line(const PersonContext& person);

/// The user's last few messages, each cut short.
Strings recent_user_lines(const PersonContext& person);
/// What the user wrote lately, so that a greeting can take it up. Nothing in a hard time or after a sign of danger.
std::vector<BriefLine> last_words_for_brief(const PersonContext& person);
/// Erases the recent lines, and the thread for a new session, that mention a subject.
void forget_lines(PersonContext& person, const std::function<bool(std::string_view)>& mentions);

/// Chooses the thread that leads the next turn. After `reset` there is none.
void start_session(Ledger& ledger, SessionReason reason);
/// A bare greeting keeps the thread for one more turn.
void pass_greeting(PersonContext& person);
/// The notes that carry the thread into this turn, if it is the first of its session.
std::vector<ContextNote> carryover_notes(const PersonContext& person);

}  // namespace kith::followup
