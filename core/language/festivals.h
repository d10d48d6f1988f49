#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/time.h"

// The festivals, solar terms and named days of `data/festivals.txt`. Some, such as Father's Day, depend on where the
// user lives, which is judged by their zone.
namespace kith {

/// The key of a festival, given that key (`mid_autumn`) or one of its names in any language ("中秋節", "Easter").
std::optional<std::string> festival_named(std::string_view name);
/// The first day of the festival on or after `earliest`. Returns nothing beyond the end of the Chinese calendar.
std::optional<LocalDay> next_festival(std::string_view festival, LocalDay earliest, const Zone& zone);
std::vector<std::string> festivals_on(LocalDay day, const Zone& zone = {});

}  // namespace kith
