#pragma once

#include <string_view>

#include "core/settings/scene.h"

namespace kith::companion {

/// Rules romance out if folded text says that its writer is under 18, whether or not companion mode is on.
void hear_age(Scene& scene, std::string_view folded);

}  // namespace kith::companion
