#pragma once

#include <optional>

#include "core/base/time.h"
#include "core/language/time_phrase.h"

namespace kith {

/// The user's present, against which their words are read.
struct Present {
  Instant now;
  Zone zone;
  std::optional<Minutes> wakes;
  std::optional<Minutes> sleeps;
};

enum class Precision { exact, part_of_day, day, vague };
constexpr auto names_of(Precision /*unused*/) { return names("exact", "part_of_day", "day", "vague"); }

struct Moment {
  Instant at;
  Precision precision = Precision::exact;
};

/// Minutes after the midnight that starts the named day: more than a day's worth for "tonight at 1".
Minutes place_clock(ClockReading clock, std::optional<DayPart> part);
/// Reads text that is only a time of day, such as "9pm" or 晚上九点. A bare "9" lies in the `usual` part of the day.
std::optional<Minutes> read_typed_clock(const std::string& folded, std::optional<DayPart> usual);

/// Places a phrase on the calendar, at its next occurrence where it leaves that open. A `shift` counts from the day
/// that the phrase names, or else from `anchor`. The moment is in the past if the words say so. An impossible date or
/// clock time is an error.
Result<Moment> resolve_time(TimePhrase time, const Present& present, std::optional<Moment> anchor = std::nullopt);

/// Reads a phrase as a change to `old`: "make it 8pm" keeps the day, and "Friday instead" keeps the clock time.
Result<Moment> resolve_change(TimePhrase time, const Present& present, Moment old);

/// The time of day that the phrase names, on no day in particular. It is 24 hours or more for "at 1 in the night".
std::optional<Minutes> resolve_time_of_day(const TimePhrase& time, const Present& present);

}  // namespace kith
