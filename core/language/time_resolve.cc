#include "core/language/time_resolve.h"

#include <array>

#include "core/base/strings.h"
#include "core/language/chinese_calendar.h"
#include "core/language/local_time.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

using Half = ClockReading::Half;

struct PartOfDay {
  Minutes usual;
  Minutes last;
};

/// In the order of `DayPart`.
constexpr std::array<PartOfDay, 9> kPartsOfDay{{{5h, 6h},
                                                {7h + 30min, 9h},
                                                {9h, 11h + 59min},
                                                {12h, 13h},
                                                {15h, 17h + 59min},
                                                {18h + 30min, 22h + 59min},
                                                {20h, 22h + 59min},
                                                {22h, 23h + 59min},
                                                {8h, 11h + 59min}}};
constexpr PartOfDay kWholeDay{9h, 21h};
constexpr Minutes kEarliestDaytime = 7h;
constexpr Minutes kAfterWaking = 30min;
/// Until this hour, "tonight" is still the night that began yesterday.
constexpr Minutes kNightEnds = 5h;
/// Until this hour, "tomorrow morning" is the morning that is about to come.
constexpr Minutes kTomorrowBegins = 4h;
constexpr int kMostWorkdays = 1000;
/// Long enough to reach the next 29 February, or the next Friday the 13th.
constexpr int kMonthsSearched = 12 * 9;

bool is_late_part(std::optional<DayPart> part) {
  return part == DayPart::evening || part == DayPart::night || part == DayPart::bedtime;
}

LocalDay plus_length(LocalDay day, const Length& length) {
  const Date date = Date(day) + std::chrono::months(length.months);
  return (date.ok() ? LocalDay(date) : LocalDay(date.year() / date.month() / std::chrono::last)) + Days(length.days);
}

std::optional<LocalDay> day_in_month(const TimePhrase& time, std::chrono::year_month month) {
  if (time.nth && time.weekday) {
    const std::chrono::weekday weekday(static_cast<unsigned>(*time.weekday));
    if (*time.nth < 0) return LocalDay(month / weekday[std::chrono::last]);
    const auto date = month / weekday[static_cast<unsigned>(*time.nth)];
    return date.ok() ? std::optional(LocalDay(date)) : std::nullopt;
  }
  if (time.day == -1) return LocalDay(month / std::chrono::last);
  const int day = time.day.value_or(1);
  return day <= 31 && (month / day).ok() ? std::optional(LocalDay(month / day)) : std::nullopt;
}

/// The first day from `earliest` on that fits a phrase with a month or a day of the month.
Result<LocalDay> search_calendar(TimePhrase time, const Present& present, LocalDay earliest) {
  if (time.either_order && *time.day <= 12 &&
      (*time.month > 12 || phrase("time.day_first_zone").in(present.zone.name()))) {
    std::swap(time.month, time.day);
  }
  const Date today(present.zone.day(present.now));
  if (time.years_ahead) time.year = static_cast<int>(today.year()) + *time.years_ahead;
  auto month = today.year() / today.month() + std::chrono::months(time.months_ahead.value_or(0));
  if (time.year && *time.year != static_cast<int>(today.year())) month = std::chrono::year(*time.year) / 1;
  if (time.year && time.month) month = month.year() / 1;
  const bool fixed = time.months_ahead || (time.year && time.month);
  const bool weekday_decides = time.weekday && time.day && !time.month && !fixed;
  for (int tried = 0; tried < (fixed ? 12 : kMonthsSearched); ++tried, month += std::chrono::months(1)) {
    if (time.month && static_cast<int>(unsigned{month.month()}) != *time.month) continue;
    const auto day = day_in_month(time, month);
    if (day && (fixed || *day >= earliest) && (!weekday_decides || weekday_of(*day) == time.weekday)) return *day;
    if (fixed) break;
  }
  return invalid("that date is not in the calendar");
}

Result<LocalDay> day_of_festival(const TimePhrase& time, const Present& present, LocalDay earliest) {
  const Zone& zone = present.zone;
  const int year =
      time.year.value_or(static_cast<int>(Date(zone.day(present.now)).year()) + time.years_ahead.value_or(0));
  const LocalDay from = std::max(earliest, LocalDay(std::chrono::year(year) / 1 / 1));
  const auto found = parse_local_time(time.festival, zone, zone.instant(from + 12h));
  if (!found) return invalid("that date is not in the calendar");
  return found->day;
}

/// Where the official calendar is not known, the working days are Monday to Friday.
LocalDay plus_workdays(LocalDay day, int count, const Zone& zone) {
  const auto calendar = work_calendar_of(zone);
  while (count > 0) {
    day += Days(1);
    if ((calendar ? is_workday(*calendar, day) : std::nullopt).value_or(weekday_of(day) <= 5)) --count;
  }
  return day;
}

/// The day that the phrase names, from `earliest` on unless it fixes one.
Result<LocalDay> named_day(const TimePhrase& time, const Present& present, LocalDay earliest) {
  const LocalDay today = present.zone.day(present.now);
  if (!time.festival.empty()) return day_of_festival(time, present, earliest);
  if (time.workdays_ahead > kMostWorkdays) return invalid("that is too many working days to count");
  if (time.workdays_ahead) return plus_workdays(today, *time.workdays_ahead, present.zone);
  if (time.month || time.day || time.nth) return search_calendar(time, present, earliest);
  if (time.days_ahead) return today + Days(*time.days_ahead);
  if (time.months_ahead || time.years_ahead) {
    return plus_length(today, {.months = time.months_ahead.value_or(0) + 12 * time.years_ahead.value_or(0)});
  }
  if (!time.weekday && time.weeks_ahead == 0) return std::max(today, today + Days(5 - weekday_of(today)));
  const int weeks = time.weeks_ahead.value_or(0);
  const LocalDay day = today + Days(time.weekday.value_or(1) - weekday_of(today) + 7 * weeks);
  return day < earliest && weeks == 0 ? day + Days(7) : day;
}

/// The next time that the clocks show a reading which names neither a day nor a half of the day.
Instant next_either_half(ClockReading clock, const Present& present) {
  const Minutes morning = (Hours(clock.hour % 12) + Minutes(clock.minute) + 12h) % 12h;
  const Instant am = present.zone.next(morning, present.now);
  const Instant pm = present.zone.next(morning + 12h, present.now);
  // "At 3" means the small hours only to someone who is up around then.
  const bool unlikely = morning < 6h && am - present.now > 4h;
  return unlikely ? pm : std::min(am, pm);
}

PartOfDay window_of(std::optional<DayPart> part, const Present& present) {
  PartOfDay window = part ? kPartsOfDay.at(static_cast<size_t>(*part)) : kWholeDay;
  if (part == DayPart::bedtime && present.sleeps) {
    const Minutes sleeps = *present.sleeps < 12h ? *present.sleeps + 24h : *present.sleeps;
    return {sleeps - 30min, sleeps};
  }
  if (!present.wakes || part == DayPart::small_hours) return window;
  const Minutes up = *present.wakes + kAfterWaking;
  if (part == DayPart::waking) return {up, up + 1h};
  if (up > window.usual && up <= window.last) window.usual = up;
  return window;
}

Moment on_day(const TimePhrase& time, LocalDay day, const Present& present) {
  const Zone& zone = present.zone;
  if (time.clock) {
    const Minutes clock = place_clock(*time.clock, time.part);
    const Instant at = zone.instant(day + clock);
    if (clock >= 24h && time.days_ahead == 0 && zone.clock(present.now) < kNightEnds) {
      return {zone.next(clock - 24h, present.now)};
    }
    if (at > present.now || day != zone.day(present.now)) return {at};
    if (time.clock->half == Half::unsaid && !time.part) return {next_either_half(*time.clock, present)};
    return {time.part == DayPart::small_hours ? zone.next(clock, present.now) : at};
  }
  if (time.same_time) return {zone.instant(day + zone.clock(present.now))};
  const PartOfDay window = window_of(time.part, present);
  Moment moment{zone.instant(day + window.usual), time.part ? Precision::part_of_day : Precision::day};
  if (moment.at <= present.now && day == zone.day(present.now) && (time.days_ahead == 0 || !time.weekday)) {
    const Instant last = zone.instant(day + window.last);
    if (last > present.now || time.days_ahead == 0) {
      moment.at =
          last > present.now + 10min ? std::min(present.now + (time.part ? 1h : 2h), last) : present.now + 10min;
    }
  }
  return moment;
}

Moment after_length(const TimePhrase& time, Moment from, const Length& length, const Present& present) {
  if (length.days == 0 && length.months == 0) return {from.at + length.exact, Precision::exact};
  const Zone& zone = present.zone;
  LocalDay day = plus_length(zone.day(from.at), length);
  if (time.weekday && !time.names_time_of_day() && time.delay) day += Days(*time.weekday - weekday_of(day));
  if (time.names_time_of_day()) return on_day(time, day, present);
  return {zone.instant(day + (zone.local(from.at) - zone.day(from.at))) + length.exact, from.precision};
}

Result<Moment> resolve_delay(TimePhrase time, const Present& present) {
  const Length delay = *time.delay;
  const Zone& zone = present.zone;
  if (delay.days == 0 && delay.months == 0) return Moment{present.now + delay.exact};
  Instant from = present.now;
  if (time.names_day()) {
    const auto day = named_day(time, present, zone.day(present.now));
    if (!day) return tl::unexpected(day.error());
    // "In two weeks on Friday" is the Friday of that week, whichever day today is.
    const bool by_week = time.weekday && !time.day;
    if (!by_week) from = zone.instant(*day + zone.clock(present.now));
    if (by_week) {
      LocalDay target = plus_length(zone.day(from), delay);
      target += Days(*time.weekday - weekday_of(target));
      return on_day(time, target, present);
    }
  }
  time.weekday.reset();
  const Moment moment = after_length(time, {from, Precision::day}, delay, present);
  const Minutes clock = zone.clock(moment.at);
  const bool daytime = clock >= kEarliestDaytime && clock <= kWholeDay.last;
  if (time.names_time_of_day() || daytime) return moment;
  return delay.exact > 0s || time.same_time ? Moment{moment.at} : on_day(time, zone.day(moment.at), present);
}

/// Someone who is still up after midnight means the coming morning by "tomorrow morning".
std::optional<Moment> coming_morning(const TimePhrase& time, const Present& present) {
  const Minutes now = present.zone.clock(present.now);
  if (!time.said_tomorrow || !time.names_time_of_day() || now >= std::min(kTomorrowBegins, present.wakes.value_or(24h)))
    return std::nullopt;
  const LocalDay today = present.zone.day(present.now);
  const bool other_day =
      time.weekday.value_or(weekday_of(today)) != weekday_of(today) || time.day || !time.festival.empty();
  const Minutes clock = time.clock ? place_clock(*time.clock, time.part) : window_of(time.part, present).usual;
  if (other_day || clock <= now || (clock >= 12h && time.part != DayPart::waking)) return std::nullopt;
  return on_day(time, today, present);
}

Result<> check_clock(const TimePhrase& time) {
  if (!time.clock) return {};
  const auto [hour, minute, half] = *time.clock;
  if (hour <= 24 && std::abs(minute) < 60 && (hour < 24 || minute <= 0) && (half != Half::am || hour <= 12)) return {};
  return invalid(padded(hour, 2) + ":" + padded(std::abs(minute), 2) + " is not a time of day");
}

}  // namespace

Minutes place_clock(ClockReading clock, std::optional<DayPart> part) {
  int hour = clock.hour;
  if (clock.half == Half::am || clock.half == Half::pm)
    hour = hour > 12 ? hour : hour % 12 + (clock.half == Half::pm ? 12 : 0);
  if (is_late_part(part)) {
    if (clock.half != Half::pm && hour % 12 < 5 && hour <= 12) hour = hour % 12 + 24;
    if (clock.half == Half::unsaid && hour < 12) hour += 12;
  } else if (clock.half == Half::unsaid) {
    if (part == DayPart::small_hours) hour = hour >= 10 && hour < 12 ? hour + 12 : hour % 12;
    if (part == DayPart::afternoon && hour < 12) hour += 12;
    if ((part == DayPart::noon || !part) && hour <= 6) hour += 12;
  }
  return Hours(hour) + Minutes(clock.minute);
}

Result<Moment> resolve_time(TimePhrase time, const Present& present, std::optional<Moment> anchor) {
  if (auto clock = check_clock(time); !clock) return tl::unexpected(clock.error());
  if (!time.zone.empty() && time.clock) {
    Present there = present;
    there.zone = require(Zone::parse(std::exchange(time.zone, "")));
    return resolve_time(time, there, anchor);
  }
  if (time.next_hour)
    return Moment{
        present.zone.next((std::chrono::floor<Hours>(present.zone.clock(present.now)) + 1h) % 24h, present.now)};
  // With nothing else to count from, "three days later" is "in three days".
  if (time.shift && time.shift->roughly() > 0s && !anchor && !time.names_day() && !time.clock)
    time.delay = std::exchange(time.shift, std::nullopt);
  if (time.shift) {
    const Length shift = *std::exchange(time.shift, std::nullopt);
    const bool by_days = shift.days != 0 || shift.months != 0;
    if (time.names_day() || (time.clock && !by_days)) {
      const auto own = resolve_time(time, present);
      if (!own) return tl::unexpected(own.error());
      anchor = *own;
    }
    return after_length(time, anchor.value_or(Moment{present.now, Precision::day}), shift, present);
  }
  if (time.delay) return resolve_delay(time, present);
  if (const auto morning = coming_morning(time, present)) return *morning;

  const LocalDay today = present.zone.day(present.now);
  if (!time.names_day()) {
    if (time.clock && time.clock->half == Half::unsaid && !time.part)
      return Moment{next_either_half(*time.clock, present)};
    if (time.clock) return Moment{present.zone.next((place_clock(*time.clock, time.part) + 24h) % 24h, present.now)};
    const Moment moment = on_day(time, today, present);
    return moment.at > present.now ? moment : on_day(time, today + Days(1), present);
  }
  auto day = named_day(time, present, today);
  if (!day) return tl::unexpected(day.error());
  Moment moment = on_day(time, *day, present);
  // "Monday", said on a Monday, is a week away unless it comes with a time that is still ahead.
  const bool bare_weekday =
      time.weekday && !time.weeks_ahead && !time.days_ahead && !time.day && !time.names_time_of_day();
  if (*day == today && !time.days_ahead &&
      (bare_weekday || moment.at <= present.now || present.zone.day(moment.at) != today) &&
      !(time.clock && place_clock(*time.clock, time.part) >= 24h)) {
    day = named_day(time, present, today + Days(1));
    if (!day) return tl::unexpected(day.error());
    moment = on_day(time, *day, present);
  }
  if (!time.weekday && !time.day && !time.days_ahead && time.festival.empty() && !time.workdays_ahead && !time.clock)
    moment.precision = Precision::vague;
  return moment;
}

Result<Moment> resolve_change(TimePhrase time, const Present& present, Moment old) {
  const bool pending = old.at > present.now;
  if (time.shift) return resolve_time(time, present, pending ? old : Moment{present.now});
  const Zone& zone = present.zone;
  const auto old_clock = static_cast<int>(zone.clock(old.at).count());
  if (time.names_day() && !time.names_time_of_day() && !time.delay && old.precision == Precision::exact &&
      (pending || time.same_time)) {
    TimePhrase kept = time;
    kept.clock = ClockReading{old_clock / 60, old_clock % 60, Half::twenty_four};
    if (auto moment = resolve_time(kept, present); moment && moment->at > present.now) return moment;
  }
  if (pending && !time.names_day() && !time.delay) {
    time.days_ahead = static_cast<int>((zone.day(old.at) - zone.day(present.now)).count());
    if (time.clock && time.clock->half == Half::unsaid && !time.part && old.precision != Precision::day) {
      const int morning = time.clock->hour % 12 * 60;
      time.clock->half = std::abs(morning - old_clock) < std::abs(morning + 720 - old_clock) ? Half::am : Half::pm;
    }
    if (auto moment = resolve_time(time, present); !moment || moment->at > present.now) return moment;
    time.days_ahead.reset();
  }
  return resolve_time(time, present);
}

std::optional<Minutes> read_typed_clock(const std::string& folded, std::optional<DayPart> usual) {
  // With a leading zero, as in 09:00, the time is on the 24-hour clock.
  if (const auto clock = parse_clock(folded); clock && folded.starts_with('0')) return *clock;
  for (const std::string& text : {folded, "at " + folded}) {
    const auto times = find_times(text);
    if (times.size() != 1 || !times[0].clock || times[0].names_day() || times[0].span.end != text.size()) continue;
    const ClockReading clock = *times[0].clock;
    if (clock.hour <= 24 && clock.minute < 60) return place_clock(clock, times[0].part ? times[0].part : usual) % 24h;
  }
  return std::nullopt;
}

std::optional<Minutes> resolve_time_of_day(const TimePhrase& time, const Present& present) {
  // It is placed on a day ahead in UTC, where no change of the clocks can move it.
  constexpr int kDaysAhead = 2;
  const Zone utc;
  const auto moment = resolve_time({.days_ahead = kDaysAhead, .clock = time.clock, .part = time.part},
                                   {present.now, utc, present.wakes, present.sleeps});
  if (!moment) return std::nullopt;
  return std::chrono::floor<Minutes>(moment->at - utc.instant(utc.day(present.now) + Days(kDaysAhead)));
}

}  // namespace kith
