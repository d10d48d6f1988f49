#pragma once

#include "core/runtime/registry.h"

// An event is something in the user's life that a close friend would ask about later, such as an interview.
namespace kith::followup {

/// Registers what the other features and the reading know of events.
void register_events(Registry& registry);

}  // namespace kith::followup
