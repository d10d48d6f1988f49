#pragma once

#include "core/runtime/transaction.h"

// The reading works after the reply has gone, so what it does to reminders has to be passed on later.
namespace kith::reading {

/// Has the agent told of a change in its next turn. If the change is a `correction` of what the user was told, the
/// user also gets a message of their own, unless they speak first.
void announce_change(PersonContext& person, const std::string& summary, bool correction);

/// Has the agent told that a request which was left to the model is still not met, and why.
void tell_agent_of_refusal(PersonContext& person, const std::string& words, const Error& cause);

/// Registers the notes and the message.
void register_notices(Registry& registry);

}  // namespace kith::reading
