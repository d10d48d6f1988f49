#pragma once

#include "core/outreach/holds.h"

// How the user's boundaries hold check-ins, greetings and reports. None of them holds a reminder.
namespace kith::outreach {

/// What the boundaries on number, time and kind have against sending the proposal at `at`.
std::optional<Hold> boundary_hold(const PersonContext& person, const Proposal& proposal, Instant at);

/// Whether the message is on a subject that the user has forbidden.
bool raises_forbidden_subject(const PersonContext& person, const Proposal& proposal, const Draft& draft);

/// How many check-ins, greetings and reports the user has been sent after that time.
int unasked_messages_since(const PersonContext& person, Instant since);

}  // namespace kith::outreach
