#pragma once

#include "core/runtime/registry.h"

namespace kith::followup {

/// Registers the morning digest: one message with the day's plans, for those who ask for it.
void register_digest(Registry& registry);

}  // namespace kith::followup
