#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/features/followup/plans/plan_changes.h"
#include "core/language/time_resolve.h"

// The grammar of repeats and nagging, whose phrases are in `repeats.txt`.
namespace kith::followup {

enum class Frequency { daily, weekly, monthly, yearly };

/// What a message says about repeating, before it is placed on a calendar.
struct RepeatPhrase {
  std::optional<Frequency> frequency;
  int interval = 1;
  /// An interval that is shorter than a day.
  std::optional<Minutes> every;
  /// Monday is 1. The last day of a month is -1.
  std::vector<int> weekdays, month_days;
  /// With one weekday: the first to fourth of the month, or -1 for the last.
  std::optional<int> nth;
  std::optional<int> month, times_a_day, count;
  /// How long a course lasts.
  std::optional<Length> length;
  std::optional<DayPart> part;
  bool lunar = false, workdays = false;
  /// The reminder is to come again until the user says that it is done.
  bool nags = false;
  bool from_now_on = false, today_only = false;
  /// The message says one thing twice in different ways, or gives a number that no repeat can have.
  bool contradictory = false;

  bool says_anything() const { return frequency || every || times_a_day || length || nags || from_now_on; }
};

/// A time, and whether the words beside it make it the start or the end of something.
struct MarkedTime : TimePhrase {
  enum class Role { plain, start, end };
  Role role = Role::plain;
};

/// All that a message says about when.
struct ScheduleWords {
  RepeatPhrase repeat;
  std::vector<MarkedTime> times;
  /// The message with these words struck out.
  std::string rest;
};

ScheduleWords read_schedule_words(std::string_view folded);

/// The repeat, clock times, start and nagging that the words describe. It is empty if any of the words has no place in
/// them. `usual_times` stand in where the words name no time of day.
std::optional<PlanDetails> describe_repeat(const ScheduleWords& words, const Present& present,
                                           const std::vector<Minutes>& usual_times = {});

}  // namespace kith::followup
