#pragma once

#include <optional>
#include <string_view>

#include "core/base/time.h"

// Dates and times as a model writes them into a file.
namespace kith::importer {

enum class DateFault { not_a_date, ambiguous };

/// A date with its year, perhaps with a time and an offset, or seconds or milliseconds since 1970. Without an offset
/// it is in `zone`, and without a time at noon. What follows the date is ignored.
tl::expected<Instant, DateFault> read_instant(std::string_view text, const Zone& zone);
/// `MM-DD`, of a date with or without its year.
std::optional<std::string> read_birthday(std::string_view text);
/// Reads a time of day such as "08:00", "8", "8:30 pm" or "晚上10点".
std::optional<Minutes> read_clock(std::string_view text);
/// Reads a range of hours such as "23:00-07:00".
std::optional<DailyWindow> read_window(std::string_view text);

}  // namespace kith::importer
