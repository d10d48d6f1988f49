#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/time.h"
#include "core/language/text.h"

namespace kith {

enum class DayPart { small_hours, early, morning, noon, afternoon, evening, night, bedtime, waking };
constexpr auto names_of(DayPart /*unused*/) {
  return names("small_hours", "early", "morning", "noon", "afternoon", "evening", "night", "bedtime", "waking");
}

/// A length of time. Days and months follow the calendar, so they keep the clock time across a change of clocks.
struct Length {
  int months = 0;
  int days = 0;
  Seconds exact{0};

  Seconds roughly() const { return Days(months * 30 + days) + exact; }
  Length operator-() const { return {-months, -days, -exact}; }
};

struct ClockReading {
  enum class Half { unsaid, am, pm, twenty_four };
  int hour = 0;
  int minute = 0;
  Half half = Half::unsaid;
};

/// What a run of time words says, before it is placed on a calendar.
struct TimePhrase {
  Span span;
  /// "in 20 minutes", "3 days after": counted from the day that the rest names, or else from now.
  std::optional<Length> delay;
  /// "an hour before", "two days later than that": counted from another time, and negative for earlier.
  std::optional<Length> shift;
  std::optional<int> days_ahead, weeks_ahead, months_ahead, years_ahead;
  std::optional<int> year, month, day, weekday;
  /// With `weekday`: the first to fifth of the month, or -1 for the last.
  std::optional<int> nth;
  /// 5/12, whose order depends on where the user lives; it is stored as `month` 5 and `day` 12.
  bool either_order = false;
  /// A day that is not found by its Gregorian date, as `parse_local_time` takes it: `mid_autumn` or `lunar:08-15`.
  std::string festival;
  /// "The next working day" is 1.
  std::optional<int> workdays_ahead;
  std::optional<ClockReading> clock;
  std::optional<DayPart> part;
  std::string zone;
  /// The user said "tomorrow", which in the small hours can mean the day that has already begun.
  bool said_tomorrow = false;
  bool next_hour = false;
  bool same_time = false;
  bool past = false;
  bool repeats = false;

  bool names_day() const {
    return days_ahead || weeks_ahead || months_ahead || years_ahead || month || day || weekday || !festival.empty() ||
           workdays_ahead;
  }
  bool names_time_of_day() const { return clock || part; }
  /// Takes from `other` what this one leaves open.
  void complete_with(const TimePhrase& other);
};

/// Every time that folded text names, in order. Neighbouring parts, as in "Friday at 3", make one phrase.
std::vector<TimePhrase> find_times(std::string_view folded);
/// The Gregorian dates, months and years that folded text names outright, in order and without their clock times.
/// This is for text about the past, so it also takes forms that name no time for a plan, such as "during 2019".
std::vector<TimePhrase> find_dates(std::string_view folded);
/// "2h 45m", "一个半小时".
std::optional<Length> read_length(std::string_view folded);

}  // namespace kith
