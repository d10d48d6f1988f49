#pragma once

#include <string_view>

#include "core/base/json.h"

namespace kith {

/// The sleep, wake and quiet-hours settings that folded text states, added to `changes`.
void read_spoken_hours(std::string_view folded, Json& changes);

}  // namespace kith
