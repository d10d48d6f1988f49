#pragma once

#include <optional>

#include "core/base/names.h"
#include "core/base/time.h"

// The Chinese lunar calendar and solar terms from 1930 to 2099 (`data/chinese-calendar.txt`), and the official working
// days of mainland China and Taiwan (`data/workdays.txt`). To read a lunar date from text, see `local_time.h`.
namespace kith {

struct LunarDate {
  /// The Gregorian year in which the lunar year begins.
  int year = 0;
  int month = 1;
  int day = 1;
  /// Whether this is the leap month that follows `month`.
  bool leap = false;

  bool operator==(const LunarDate&) const = default;
};

/// Returns nothing for a day outside the table.
std::optional<LunarDate> to_lunar(LocalDay day);
/// Returns nothing for a date that does not exist, such as the 30th of a month of 29 days.
std::optional<LocalDay> from_lunar(LunarDate date);
/// The day on which a birthday or anniversary is kept in the lunar year `date.year`. By custom the 30th becomes the
/// 29th in a short month, and a leap month becomes the ordinary month in a year that lacks it.
std::optional<LocalDay> lunar_anniversary(LunarDate date);
/// The first such anniversary on or after `earliest`. `date.year` is ignored.
std::optional<LocalDay> next_lunar_anniversary(LunarDate date, LocalDay earliest);

/// The day of a solar term in a Gregorian year. Terms are counted from 0 (小寒, in January) to 23 (冬至).
std::optional<LocalDay> solar_term_day(int term, int year);

enum class WorkCalendar { mainland, taiwan };
constexpr auto names_of(WorkCalendar /*unused*/) { return names("mainland", "taiwan"); }

/// The calendar that applies in a zone, or nothing where Kith has none.
std::optional<WorkCalendar> work_calendar_of(const Zone& zone);
/// Whether offices work on the day, counting public holidays and the weekend days worked in exchange. Returns nothing
/// for a year that is not known; the caller should then use Monday to Friday and tell the user so.
std::optional<bool> is_workday(WorkCalendar calendar, LocalDay day);
int last_known_work_year(WorkCalendar calendar);

}  // namespace kith
