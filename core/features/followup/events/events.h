#pragma once

#include "core/runtime/registry.h"

// An event is something in the user's life that a close friend would ask about later, such as an interview.
namespace kith::followup {

/// Registers the changes to events, the agent's tool for them, and what the other features know of them.
void register_events(Registry& registry);

/// The names of the event that came up in the last turns, if one did. It is what "don't bring it up" means.
Strings names_of_event_in_focus(Transaction& tx);

}  // namespace kith::followup
