// Turns the words of a repeat into the RFC 5545 rule and the clock times that a plan stores.
#include <algorithm>
#include <array>

#include "core/features/followup/plans/recurrence.h"
#include "core/features/followup/rules/repeat_phrase.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

/// A shorter interval with no end would wake the user at night, which only a course of medicine is meant to do.
constexpr Hours kShortestRoundTheClock{4};
constexpr Minutes kShortestInterval{5};
constexpr size_t kMostSpokenTimes = 24;

/// The times of a message, sorted by what they are for.
struct Bounds {
  std::vector<Minutes> clocks;
  std::optional<Minutes> last_clock;
  std::optional<LocalDay> first_day, last_day;
  /// A day was named without "starting" or the like.
  bool bare_day = false;
};

std::optional<Minutes> clock_of_day(const TimePhrase& time, const RepeatPhrase& repeat, const Present& present) {
  const auto clock = resolve_time_of_day({.clock = time.clock, .part = time.part ? time.part : repeat.part}, present);
  // "Friday night at 1" falls on Saturday, which a rule for Fridays cannot say.
  if (!clock || (*clock >= 24h && repeat.frequency != Frequency::daily)) return std::nullopt;
  return *clock % 24h;
}

std::optional<Bounds> sort_times(const ScheduleWords& words, const Present& present) {
  Bounds bounds;
  for (const MarkedTime& time : words.times) {
    if (time.past || time.shift || time.delay || time.repeats || time.next_hour || !time.zone.empty())
      return std::nullopt;
    const bool ends = time.role == MarkedTime::Role::end;
    if (time.names_day()) {
      TimePhrase date = time;
      date.clock = ClockReading{23, 59, ClockReading::Half::twenty_four};
      date.part.reset();
      const auto moment = resolve_time(date, present);
      auto& day = ends ? bounds.last_day : bounds.first_day;
      // "Until March" and "until next week" name no last day.
      const bool loose = ends && !time.day && !time.weekday && !time.days_ahead;
      if (!moment || loose || (day && day != present.zone.day(moment->at))) return std::nullopt;
      day = present.zone.day(moment->at);
      bounds.bare_day |= time.role == MarkedTime::Role::plain;
    }
    if (!time.names_time_of_day()) continue;
    const auto clock = clock_of_day(time, words.repeat, present);
    if (!clock || has(bounds.clocks, *clock)) return std::nullopt;
    if (ends && !time.names_day()) {
      bounds.last_clock = clock;
    } else {
      bounds.clocks.push_back(*clock);
    }
  }
  std::sort(bounds.clocks.begin(), bounds.clocks.end());
  return bounds;
}

std::string days_part(const RepeatPhrase& repeat) {
  Strings weekdays;
  for (const int day : repeat.weekdays)
    weekdays.push_back((repeat.nth ? std::to_string(*repeat.nth) : "") +
                       weekday_names().at(static_cast<size_t>(day - 1)));
  Strings days;
  for (const int day : repeat.month_days) days.push_back(std::to_string(day));
  return (repeat.month ? ";BYMONTH=" + std::to_string(*repeat.month) : "") +
         (days.empty() ? "" : ";BYMONTHDAY=" + join(days, ",")) +
         (weekdays.empty() ? "" : ";BYDAY=" + join(weekdays, ","));
}

std::string calendar_rule(const RepeatPhrase& repeat, const Zone& zone) {
  constexpr std::array kFrequencies{"DAILY", "WEEKLY", "MONTHLY", "YEARLY"};
  if (const auto calendar = repeat.workdays ? value_of("repeat.workday_calendar", zone.name()) : std::nullopt)
    return "FREQ=DAILY;X-WORKDAYS=" + *calendar;
  return std::string(repeat.lunar ? "RSCALE=CHINESE;" : "") +
         "FREQ=" + kFrequencies.at(static_cast<size_t>(repeat.frequency.value_or(Frequency::daily))) +
         (repeat.interval > 1 ? ";INTERVAL=" + std::to_string(repeat.interval) : "") + days_part(repeat);
}

/// The `COUNT` or `UNTIL` of a course. A course of days that begins after today's first dose still has all its doses.
std::optional<std::string> end_part(const RepeatPhrase& repeat, const Bounds& bounds, LocalDay today,
                                    size_t times_a_day) {
  const auto until = [](LocalDay day) { return ";UNTIL=" + replace_all(format_day(day), "-", ""); };
  const int ends = int{repeat.count.has_value()} + int{repeat.length.has_value()} + int{bounds.last_day.has_value()};
  if (ends > 1 || repeat.count == 0) return std::nullopt;
  if (repeat.count) return ";COUNT=" + std::to_string(*repeat.count);
  if (bounds.last_day) return until(*bounds.last_day);
  if (!repeat.length) return "";
  const Length& length = *repeat.length;
  if (length.exact > 0s || length.roughly() <= 0s) return std::nullopt;
  const bool each_day = repeat.frequency.value_or(Frequency::daily) == Frequency::daily && repeat.interval == 1;
  if (each_day && length.months == 0 && times_a_day > 0)
    return ";COUNT=" + std::to_string(static_cast<size_t>(length.days) * times_a_day);
  return until(LocalDay(Date(bounds.first_day.value_or(today)) + std::chrono::months(length.months)) +
               Days(length.days - 1));
}

/// When the first of a row of nags or intervals comes: at the time that is named, or else after one interval.
std::optional<Moment> first_reminder(const ScheduleWords& words, const Present& present, Minutes interval) {
  TimePhrase first;
  for (const MarkedTime& time : words.times) {
    if (time.role == MarkedTime::Role::end) continue;
    if ((first.clock && time.clock) || (first.names_day() && time.names_day() && first.days_ahead != time.days_ahead) ||
        time.shift || time.past)
      return std::nullopt;
    first.complete_with(time);
  }
  if (!first.names_time_of_day() && !first.delay && (!first.names_day() || first.days_ahead == 0))
    return Moment{present.now + interval};
  const auto moment = resolve_time(first, present);
  if (!moment || moment->at < present.now || moment->precision == Precision::vague) return std::nullopt;
  return *moment;
}

std::optional<PlanDetails> describe_nagging(const ScheduleWords& words, const Present& present) {
  const RepeatPhrase& repeat = words.repeat;
  const Minutes interval = repeat.every.value_or(Nag().every);
  const bool has_end = std::any_of(words.times.begin(), words.times.end(),
                                   [](const MarkedTime& time) { return time.role == MarkedTime::Role::end; });
  const auto first = first_reminder(words, present, interval);
  if (!first || has_end || repeat.count || repeat.length || repeat.times_a_day) return std::nullopt;
  return PlanDetails{.at = PlanTime::of(*first), .nag_minutes = static_cast<int>(interval.count())};
}

std::optional<PlanDetails> describe_round_the_clock(const ScheduleWords& words, const Bounds& bounds,
                                                    const Present& present) {
  const RepeatPhrase& repeat = words.repeat;
  const Minutes every = repeat.every.value_or(0min);
  if (every < kShortestRoundTheClock || every % 1h != 0min || repeat.frequency || repeat.today_only || bounds.bare_day)
    return std::nullopt;
  const auto first = first_reminder(words, present, every);
  const auto end = end_part(repeat, bounds, present.zone.day(present.now), 24h % every == 0min ? 24h / every : 0);
  if (!first || !end) return std::nullopt;
  return PlanDetails{.at = PlanTime::of(*first), .repeat = "FREQ=HOURLY;INTERVAL=" + std::to_string(every / 1h) + *end};
}

/// Spells "every two hours from 10 to 4" out as clock times. Without a frequency, it has to say which day it is for.
bool spread_over_day(const RepeatPhrase& repeat, Bounds& bounds, LocalDay today) {
  if (!repeat.every || bounds.clocks.size() != 1 || bounds.last_clock <= bounds.clocks[0]) return false;
  while (bounds.clocks.back() + *repeat.every <= bounds.last_clock)
    bounds.clocks.push_back(bounds.clocks.back() + *repeat.every);
  if (repeat.frequency || repeat.length || repeat.from_now_on) return true;
  if (repeat.today_only || bounds.bare_day) bounds.last_day = bounds.first_day.value_or(today);
  bounds.bare_day = false;
  return bounds.last_day.has_value();
}

bool names_its_days(const RepeatPhrase& repeat) { return !repeat.weekdays.empty() || !repeat.month_days.empty(); }

}  // namespace

std::optional<PlanDetails> describe_repeat(const ScheduleWords& words, const Present& present,
                                           const std::vector<Minutes>& usual_times) {
  const RepeatPhrase& repeat = words.repeat;
  if (repeat.contradictory || (repeat.every && *repeat.every < kShortestInterval)) return std::nullopt;
  if (repeat.nags && !repeat.frequency) return describe_nagging(words, present);
  auto bounds = sort_times(words, present);
  if (!bounds) return std::nullopt;
  const LocalDay today = present.zone.day(present.now);
  if (bounds->last_clock) {
    if (repeat.nags || !spread_over_day(repeat, *bounds, today)) return std::nullopt;
  } else if (repeat.every && !repeat.nags) {
    return describe_round_the_clock(words, *bounds, present);
  } else if (repeat.today_only) {
    return std::nullopt;
  }
  // "Every week" and "every month" need a day, and beside any other repeat a bare day has no clear meaning.
  const bool needs_day = repeat.frequency > Frequency::daily && !names_its_days(repeat);
  if (needs_day ? !bounds->first_day : bounds->bare_day) return std::nullopt;

  std::vector<Minutes> times = bounds->clocks.empty() && !repeat.part ? usual_times : bounds->clocks;
  if (times.empty() && (repeat.part || repeat.frequency > Frequency::daily)) {
    if (const auto clock = clock_of_day({}, repeat, present)) times.push_back(*clock);
  }
  const auto end = end_part(repeat, *bounds, today, times.size());
  if (!end || times.empty() || times.size() > kMostSpokenTimes ||
      (repeat.times_a_day && static_cast<size_t>(*repeat.times_a_day) != times.size()))
    return std::nullopt;
  PlanDetails details{.repeat = calendar_rule(repeat, present.zone) + *end, .times = times};
  if (bounds->first_day > today || needs_day) details.at = PlanTime{.day = bounds->first_day, .clock = times.front()};
  if (repeat.nags) details.nag_minutes = static_cast<int>(repeat.every.value_or(Nag().every).count());
  return details;
}

}  // namespace kith::followup
