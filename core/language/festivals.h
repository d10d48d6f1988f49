#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/time.h"

// The days of `data/festivals.txt`.
namespace kith {

/// Nothing for a year past the end of a lunar festival's table.
std::optional<LocalDay> festival_day(std::string_view festival, int year);
std::vector<std::string> festivals_on(LocalDay day);

}  // namespace kith
