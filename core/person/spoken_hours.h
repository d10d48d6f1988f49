#pragma once

#include <string_view>

#include "core/base/json.h"

namespace kith {

/// The sleep, wake and quiet-hours settings that folded text states, added to `changes`, which starts empty.
/// False if the text says more about those hours than the settings hold, such as a second range or certain days,
/// or if it may mean today alone.
bool read_spoken_hours(std::string_view folded, Json& changes);

}  // namespace kith
