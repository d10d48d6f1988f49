#pragma once

#include <string_view>

#include "core/settings/scene.h"

namespace kith {

/// Starts a rest on "good night", and ends one when the user is back.
void follow_rest(Scene& scene, std::string_view folded);

}  // namespace kith
