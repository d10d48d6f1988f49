#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/time.h"
#include "core/language/chinese_calendar.h"

namespace kith {

/// A day on the user's calendar, with a time of day if one was given.
struct LocalDateTime {
  LocalDay day;
  std::optional<Minutes> clock;
  /// The lunar date as it was written, with `year` 0 if it had none. A yearly repeat should follow this and not `day`,
  /// with `next_lunar_anniversary`.
  std::optional<LunarDate> lunar;
  /// The key of the festival, if one was named. A yearly repeat should follow it, with `next_festival`.
  std::string festival;

  Instant instant(const Zone& zone, Minutes default_clock) const {
    return zone.instant(day + clock.value_or(default_clock));
  }
};

/// Reads a time as a model or a tool writes it. Models convert lunar dates and festivals unreliably, so they name them
/// and this function converts them.
///
///   2027-03-09   2027-03-09T19:00   A local date, or date and time. With `Z` or an offset it is converted to `zone`.
///   lunar:08-15  lunar:08-15T19:00  The next such lunar date, as `next_lunar_anniversary` finds it.
///   lunar:L06-01                    The same in a leap month.
///   lunar:2028-08-15                That date in that lunar year.
///   mid_autumn   母親節T10:00        The next such festival or solar term, by its key or its name in any language.
///
/// "Next" includes the day of `now`, unless the time of day has passed. The error says what was wrong with the text.
Result<LocalDateTime> parse_local_time(std::string_view text, const Zone& zone, Instant now);

}  // namespace kith
