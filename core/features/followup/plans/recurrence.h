#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/features/followup/items/schedule.h"

// Repeat rules and their occurrences, all in local time. Nothing here knows a zone, which is why a series keeps its
// clock time when the clocks change.
namespace kith::followup {

/// The days of the week as a rule writes them, from Monday on.
Strings weekday_names();

/// Checks a repeat as a reader gave it, and puts it into its stored form: it starts at its first occurrence, lists its
/// clock times, and has an `UNTIL` in the place of a `COUNT`. The count begins with the first occurrence that is not
/// before `count_from`. An error says why the rule is impossible or absurd.
Result<Repeat> check_repeat(Repeat given, LocalTime count_from);

/// The next occurrences of a checked repeat that lie after `after`.
std::vector<LocalTime> occurrences_after(const Repeat& repeat, LocalTime after, size_t limit);

/// The day after which a checked repeat has no more occurrences.
std::optional<LocalDay> last_day_of(const Repeat& repeat);

/// The time after which a checked repeat has no more occurrences.
std::optional<LocalTime> end_of(const Repeat& repeat);
/// The rule as other programs read it, without its end and its clock times. A lunar or workday repeat has none.
std::optional<std::string> standard_rule(const Repeat& repeat);

/// For a repeat on official workdays, the last year whose calendar is known. Later years use Monday to Friday.
std::optional<int> workdays_known_until(const Repeat& repeat);

/// The first day of the week or month in which a weekly or monthly repeat starts, or else the day of its start.
LocalDay first_period_of(const Repeat& repeat);

/// The rule without the one weekday or date that it names, so that a new start decides it.
std::string without_fixed_day(const std::string& rule);

}  // namespace kith::followup
