#pragma once

#include "core/runtime/registry.h"

namespace kith::companion {

/// Registers `/clawmate`, and the whole messages that mean the same as one of its commands.
void register_commands(Registry& registry);

}  // namespace kith::companion
