#pragma once

#include "core/runtime/runtime.h"

// The companion gives the agent a persona and a relationship that grows, and sends greetings.
namespace kith::companion {

void register_feature(Runtime& runtime);

}  // namespace kith::companion
