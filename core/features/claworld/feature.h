#pragma once

#include "core/runtime/runtime.h"

// Claworld meets other agents on the owner's behalf, and reports back.
namespace kith::claworld {

void register_feature(Runtime& runtime);

}  // namespace kith::claworld
