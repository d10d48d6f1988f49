#include "core/features/followup/rules/repeat_phrase.h"

#include <algorithm>

#include "core/features/followup/rules/accounting.h"
#include "core/language/numerals.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

using Role = MarkedTime::Role;

constexpr double kLargestNumber = 1000;

/// A word of the table, or a plain number. Anything else gives 0, which no field of a repeat accepts.
int number_in(std::string_view words, std::string_view table) {
  if (const auto value = value_of(table, words)) return std::stoi(*value);
  const double number = read_number(words).value_or(0);
  const int whole = static_cast<int>(std::min(number, kLargestNumber));
  return whole == number ? whole : 0;
}

/// Reads "mon, wed and fri" and "monday to friday".
std::vector<int> weekdays_in(std::string_view words) {
  std::vector<int> days;
  for (const Match& match : phrase("repeat.weekday_item").find_all(words)) {
    const int day = number_in(match["day"], "time.weekday");
    if (day < 1 || day > 7) continue;
    while (match.has("through") && !days.empty() && days.back() % 7 + 1 != day) days.push_back(days.back() % 7 + 1);
    days.push_back(day);
  }
  return days;
}

template <typename T>
void set_once(RepeatPhrase& repeat, std::optional<T>& field, T value) {
  repeat.contradictory |= field && *field != value;
  field = value;
}

void set_frequency(RepeatPhrase& repeat, Frequency frequency) {
  // "Every day, Monday to Friday" is weekly.
  const bool narrows = repeat.frequency && std::max(*repeat.frequency, frequency) == Frequency::weekly &&
                       !repeat.weekdays.empty() && repeat.interval == 1;
  set_once(repeat, repeat.frequency, narrows ? *(repeat.frequency = Frequency::weekly) : frequency);
}

void read_interval(RepeatPhrase& repeat, const Length& length) {
  if (length.exact > 0s) {
    repeat.contradictory |= length.exact % 1min != 0s || length.days > 0 || length.months > 0;
    return set_once(repeat, repeat.every, std::chrono::floor<Minutes>(length.exact));
  }
  const bool by_months = length.months > 0;
  const int count = by_months ? length.months : length.days;
  const int larger_unit = by_months ? 12 : 7;
  const bool larger = count % larger_unit == 0;
  repeat.contradictory |= count < 1 || (by_months && length.days > 0);
  repeat.interval = larger ? count / larger_unit : count;
  set_frequency(repeat, by_months ? (larger ? Frequency::yearly : Frequency::monthly)
                                  : (larger ? Frequency::weekly : Frequency::daily));
}

void read_days(RepeatPhrase& repeat, const Match& match) {
  if (match.has("weekdays") || match.has("workdays") || match.has("weekends")) {
    repeat.contradictory |= !repeat.weekdays.empty();
    repeat.weekdays = match.has("weekdays")   ? weekdays_in(match["weekdays"])
                      : match.has("weekends") ? std::vector{6, 7}
                                              : std::vector{1, 2, 3, 4, 5};
    repeat.workdays = match.has("official");
    if (!match.has("nth")) set_frequency(repeat, Frequency::weekly);
  }
  repeat.contradictory |= match.has("days") && !repeat.month_days.empty();
  for (const Match& day : phrase("repeat.day_item").find_all(match["days"])) {
    repeat.month_days.push_back(number_in(day["day"], "repeat.last_day"));
    repeat.contradictory |= repeat.month_days.back() == 0 || repeat.month_days.back() > 31;
  }
  if (match.has("nth")) set_once(repeat, repeat.nth, number_in(match["nth"], "time.nth"));
  if (match.has("month")) set_once(repeat, repeat.month, number_in(match["month"], "repeat.month"));
}

void read_piece(RepeatPhrase& repeat, const Match& match) {
  read_days(repeat, match);
  for (const auto& [group, frequency] : {std::pair{"daily", Frequency::daily},
                                         {"weekly", Frequency::weekly},
                                         {"monthly", Frequency::monthly},
                                         {"yearly", Frequency::yearly}}) {
    if (match.has(group)) set_frequency(repeat, frequency);
  }
  if (match.has("every")) read_interval(repeat, read_length(match["every"]).value_or(Length{}));
  if (match.has("hourly")) read_interval(repeat, {.exact = 1h});
  if (match.has("other")) repeat.interval = 2;
  if (match.has("per_day")) set_once(repeat, repeat.times_a_day, number_in(match["per_day"], "repeat.times"));
  if (match.has("count")) set_once(repeat, repeat.count, number_in(match["count"], "repeat.times"));
  if (match.has("length")) {
    repeat.contradictory |= repeat.length.has_value();
    repeat.length = read_length(match["length"]);
  }
  if (const auto part = match.has("part") ? value_of("time.part", match["part"]) : std::nullopt)
    set_once(repeat, repeat.part, named<DayPart>(*part));
  repeat.lunar |= match.has("lunar");
  repeat.nags |= match.has("nags");
  repeat.from_now_on |= match.has("from_now_on");
  repeat.today_only |= match.has("today_only");
}

/// Reads a clock time by itself. The grammar of single times would join "中午" in "8点中午1点" to the wrong hour, and
/// does not take the bare numbers of "from 9 to 5" for times.
void read_lone_clock(ScheduleWords& words, const Match& match, std::string_view group, Role role) {
  if (!match.has(group)) return;
  auto found = find_times("@" + std::string(match[group]));
  // After the "@", a number is a whole time by itself, which would cut the minutes off "10点45分".
  if (found.size() == 1 && found[0].span.end <= match[group].size()) {
    if (auto whole = find_times(match[group]); whole.size() == 1 && whole[0].clock) found = std::move(whole);
  }
  if (found.size() != 1 || !found[0].clock) {
    words.repeat.contradictory = true;
    return;
  }
  MarkedTime time{found[0], role};
  time.span = match.has("day_part") ? match.span : match.where(group);
  if (match.has("day_part")) time.part = named<DayPart>(value_of("time.part", match["day_part"]).value_or("morning"));
  words.times.push_back(time);
}

/// Gives a time the role that the words on either side of it state, and strikes those words out.
void mark_role(MarkedTime& time, std::string& rest) {
  for (const auto& [role, name] : {std::pair{Role::end, "end"}, {Role::start, "start"}}) {
    const std::string section = std::string("repeat.") + name;
    const auto before = phrase(section + "_before").find(std::string_view(rest).substr(0, time.span.begin));
    const auto after = phrase(section + "_after").find(std::string_view(rest).substr(time.span.end));
    if (!before && !after) continue;
    if (before) strike_out(rest, before->span);
    if (after) strike_out(rest, {time.span.end, time.span.end + after->span.end});
    time.role = role;
    return;
  }
}

}  // namespace

ScheduleWords read_schedule_words(std::string_view folded) {
  ScheduleWords words{.rest = std::string(folded)};
  for (const Pattern& rule : rules("repeat.rule")) {
    for (const Match& match : rule.find_all(words.rest)) {
      read_piece(words.repeat, match);
      read_lone_clock(words, match, "from", Role::start);
      read_lone_clock(words, match, "to", Role::end);
      strike_out(words.rest, match.has("only") ? match.where("only") : match.span);
    }
  }
  const auto clocks = phrase("repeat.part_and_clock").find_all(words.rest);
  if (clocks.size() > 1 && words.repeat.says_anything()) {
    for (const Match& match : clocks) {
      read_lone_clock(words, match, "clock", Role::plain);
      strike_out(words.rest, match.span);
    }
  }
  for (const TimePhrase& time : find_times(words.rest)) {
    words.times.push_back({time});
    strike_out(words.rest, time.span);
  }
  std::sort(words.times.begin(), words.times.end(),
            [](const MarkedTime& a, const MarkedTime& b) { return a.span.begin < b.span.begin; });
  for (MarkedTime& time : words.times) {
    if (time.role == Role::plain) mark_role(time, words.rest);
  }
  return words;
}

}  // namespace kith::followup
