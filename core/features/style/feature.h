#pragma once

#include "core/runtime/runtime.h"

// Style learns how the person writes on each channel.
namespace kith::style {

void register_feature(Runtime& runtime);

}  // namespace kith::style
