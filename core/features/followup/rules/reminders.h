#pragma once

#include <string>
#include <string_view>

#include "core/features/followup/turn.h"

namespace kith::followup {

/// Sets the reminders that a message asks for, and tells the agent what was set. If any part of the message is not
/// accounted for, it sets none and tells the agent what is left to do.
void take_requests(Ledger& ledger, const Text& message, TurnResult& result);

/// Sets a repeating reminder, nagging or the reminders of an appointment, if the message plainly asks for one of them.
bool take_scheduled_request(Ledger& ledger, const Text& message, TurnResult& result);

/// Changes a series, an appointment or many reminders at once, if the message plainly asks for that.
bool take_plan_edits(Ledger& ledger, const Text& message, TurnResult& result);

/// Leaves to the agent what the rules have not acted on: a question about the user's plans, a change to them, or words
/// that may be a request. Ordinary chat gets no note.
void hand_over_rest(PersonContext& person, const Text& message, TurnResult& result);

/// Gives a reminder the text that it is to say.
void set_reminder_text(Item& item, std::string_view words);

/// The warnings that go with a confirmation: that no message can reach the user, or which zone was assumed.
Strings delivery_warnings(const PersonContext& person);

/// Reads the times of waiting reminders again in the user's new zone. If `old` was only assumed this holds for all of
/// them, and otherwise for those asked for minutes ago, since the new zone then corrects the request.
void follow_zone(Ledger& ledger, const Zone& old, bool assumed);

}  // namespace kith::followup
