#pragma once

#include "core/runtime/registry.h"

// An event is something in the user's life that a close friend would ask about later, such as an interview.
namespace kith::followup {

/// Registers the changes to events, the agent's tool for them, and what the other features know of them.
void register_events(Registry& registry);

/// The names of the event that came up in the last turns, if one did. It is what "don't bring it up" means.
Strings names_of_event_in_focus(Transaction& tx);
/// The name of the event that the words plainly tell of, if they do.
std::optional<std::string> name_of_event_told(const PersonContext& person, const Text& words);

}  // namespace kith::followup
