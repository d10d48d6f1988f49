#include "core/language/time_phrase.h"

#include <cmath>

#include "core/base/memo.h"
#include "core/base/resources.h"
#include "core/language/numerals.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

/// Covers text that a rule has read, so that no later rule reads it again.
constexpr char kRead = '\x01';
constexpr char kIgnored = '\x02';
constexpr double kLongestMonths = 1200;

std::optional<int> whole_number(std::string_view text) {
  const auto value = read_number(text);
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

/// A group that holds a word of the table, or a plain number.
std::optional<int> table_number(const Match& match, std::string_view group, std::string_view table) {
  if (!match.has(group)) return std::nullopt;
  const auto value = value_of(table, match[group]);
  return value ? std::optional(std::stoi(*value)) : whole_number(match[group]);
}

std::optional<ClockReading> read_clock(const Match& match) {
  using Half = ClockReading::Half;
  if (match.has("named_clock")) {
    const int hhmm = *table_number(match, "named_clock", "time.named_clock");
    return ClockReading{hhmm / 100, hhmm % 100, Half::twenty_four};
  }
  const auto hour = whole_number(match["hour"]);
  if (!hour) return std::nullopt;
  ClockReading clock{*hour, table_number(match, "minute", "time.fraction").value_or(0)};
  if (match.has("half")) {
    clock.half = match["half"].starts_with('a') ? Half::am : Half::pm;
  } else if (*hour > 12 || *hour == 0 || match["hour"].starts_with('0')) {
    clock.half = Half::twenty_four;
  }
  // Minutes before the hour stay negative, so that "ten to twelve tonight" is first placed as twelve.
  if (const auto before = table_number(match, "before", "time.fraction")) clock.minute = -*before;
  return clock;
}

std::string read_lunar_date(const Match& match) {
  const auto number = [&](std::string_view group, std::string_view table) {
    const auto value = value_of(table, match[group]);
    return padded(value ? std::stoi(*value) : whole_number(match[group]).value_or(0), 2);
  };
  return std::string("lunar:") + (match.has("leap") ? "L" : "") + number("lunar_month", "time.lunar_month") + "-" +
         number("lunar_day", "time.lunar_day");
}

void read_date(const Match& match, TimePhrase& time) {
  time.days_ahead = match.has("today") ? 0 : table_number(match, "days", "time.days");
  time.weeks_ahead = table_number(match, "weeks", "time.which");
  time.months_ahead = table_number(match, "months", "time.which");
  time.years_ahead = table_number(match, "years", "time.which");
  time.weekday = table_number(match, "weekday", "time.weekday");
  if (match.has("week_part")) time.weekday = table_number(match, "week_part", "time.week_part");
  time.month = table_number(match, "month", "time.month");
  time.day = table_number(match, "day", "time.month_part");
  time.nth = table_number(match, "nth", "time.nth");
  time.year = whole_number(match["year"]);
  if (time.year && *time.year < 100) *time.year += 2000;
  time.either_order = match.has("slash");
  if (match.has("festival")) time.festival = value_of("time.festival", match["festival"]).value_or("");
  if (match.has("lunar_day")) time.festival = read_lunar_date(match);
  time.workdays_ahead = table_number(match, "workdays", "time.which");
  time.said_tomorrow = time.days_ahead == 1;
  for (const auto& ahead : {time.days_ahead, time.weeks_ahead, time.months_ahead, time.years_ahead}) {
    time.past |= ahead.value_or(0) < 0;
  }
}

TimePhrase read_fragment(const Match& match) {
  TimePhrase time{.span = match.has("only") ? match.where("only") : match.span};
  read_date(match, time);
  time.clock = read_clock(match);
  if (match.has("part")) time.part = named<DayPart>(*value_of("time.part", match["part"]));
  if (match.has("zone")) time.zone = *value_of("time.zone", match["zone"]);
  if (match.has("offset")) time.zone = match["offset"];
  if (match.has("delay")) time.delay = read_length(match["delay"]);
  if (match.has("vague")) time.delay = Length{.exact = Minutes(*table_number(match, "vague", "time.vague"))};
  if (match.has("later")) time.shift = read_length(match["later"]);
  if (match.has("earlier")) time.shift = -read_length(match["earlier"]).value_or(Length{.days = 1});
  if (match.has("day_after")) time.shift = Length{.days = 1};
  time.next_hour = match.has("next_hour");
  time.same_time = match.has("same_time");
  time.past |= match.has("past");
  time.repeats = match.has("repeats");
  return time;
}

/// Two days or two clock times side by side are two phrases, as in "not Monday, Tuesday".
bool fragments_clash(const TimePhrase& left, const TimePhrase& right) {
  return (left.clock && right.clock) || (left.weekday && right.weekday) || (left.day && right.day) ||
         (left.days_ahead && right.days_ahead && left.days_ahead != right.days_ahead) || (left.delay && right.delay) ||
         (left.shift && right.shift) || left.past != right.past;
}

/// Runs the stages in turn, and gives what they read in the order of the text.
std::vector<TimePhrase> read_fragments(std::string_view folded, std::initializer_list<std::string_view> stages) {
  std::string unread(folded);
  std::vector<TimePhrase> fragments;
  for (const std::string_view stage : stages) {
    const bool ignoring = stage == "time.rule.ignore";
    for (const auto& rule : rules(stage)) {
      for (const auto& match : rule.find_all(unread)) {
        const TimePhrase time = read_fragment(match);
        std::fill_n(unread.begin() + static_cast<std::ptrdiff_t>(time.span.begin), time.span.end - time.span.begin,
                    ignoring ? kIgnored : kRead);
        if (!ignoring) fragments.push_back(time);
      }
    }
  }
  std::sort(fragments.begin(), fragments.end(),
            [](const auto& a, const auto& b) { return a.span.begin < b.span.begin; });
  return fragments;
}

std::vector<TimePhrase> read_times(std::string_view folded) {
  const auto fragments = read_fragments(
      folded, {"time.rule.ignore", "time.rule.length", "time.rule.date", "time.rule.clock", "time.rule.rest"});
  std::vector<TimePhrase> times;
  for (const auto& fragment : fragments) {
    const auto between = times.empty() ? "" : Span{times.back().span.end, fragment.span.begin}.of(folded);
    if (!times.empty() && !fragments_clash(times.back(), fragment) && phrase("time.joiner").is(between)) {
      times.back().complete_with(fragment);
      times.back().span.end = fragment.span.end;
    } else {
      times.push_back(fragment);
    }
  }
  return times;
}

}  // namespace

void TimePhrase::complete_with(const TimePhrase& other) {
  for (const auto field : {&TimePhrase::days_ahead, &TimePhrase::weeks_ahead, &TimePhrase::months_ahead,
                           &TimePhrase::years_ahead, &TimePhrase::year, &TimePhrase::month, &TimePhrase::day,
                           &TimePhrase::weekday, &TimePhrase::nth, &TimePhrase::workdays_ahead}) {
    if (!(this->*field)) this->*field = other.*field;
  }
  if (!delay) delay = other.delay;
  if (!shift) shift = other.shift;
  if (!clock) clock = other.clock;
  if (!part || other.part == DayPart::small_hours || (part == DayPart::noon && other.part)) part = other.part;
  if (festival.empty()) festival = other.festival;
  if (zone.empty()) zone = other.zone;
  either_order |= other.either_order;
  said_tomorrow |= other.said_tomorrow;
  next_hour |= other.next_hour;
  same_time |= other.same_time;
  repeats |= other.repeats;
}

std::optional<Length> read_length(std::string_view folded) {
  std::optional<Length> length;
  double last_unit = 0;
  size_t end = 0;
  for (const auto& match : phrase("time.length_part").find_all(folded)) {
    if (!match.has("unit")) continue;
    const std::string unit = value_of("time.unit", match["unit"]).value_or("0");
    double amount = match.has("amount") ? read_number(match["amount"]).value_or(0) : 1;
    if (match.has("and_half")) amount += 0.5;
    if (match.has("and_quarter")) amount += 0.25;
    last_unit = parse_number(unit).value_or(0);
    end = match.span.end;
    if (!length) length.emplace();
    if (unit == "month" || unit == "year") {
      const double months = std::min(unit == "year" ? amount * 12 : amount, kLongestMonths);
      length->months += static_cast<int>(months);
      length->days += static_cast<int>(std::round((months - std::floor(months)) * 30));
      continue;
    }
    const Seconds span = std::min<Seconds>(Seconds(std::llround(amount * last_unit)), Days(36'500));
    const Days days = last_unit >= Seconds(Days(1)).count() ? std::chrono::floor<Days>(span) : Days(0);
    length->days += static_cast<int>(days.count());
    length->exact += span - days;
  }
  // The minutes of "1h30" have no unit.
  if (const auto minutes = whole_number(folded.substr(end)); minutes && last_unit == 3600)
    length->exact += Minutes(*minutes);
  return length;
}

std::vector<TimePhrase> find_dates(std::string_view folded) {
  auto dates = read_fragments(folded, {"time.rule.ignore", "time.rule.date", "time.rule.period"});
  std::erase_if(dates, [](const TimePhrase& date) { return (!date.month && !date.year) || !date.festival.empty(); });
  return dates;
}

std::vector<TimePhrase> find_times(std::string_view folded) {
  // Many rules look for the times of one message.
  static const auto& known = keep(Memo<std::vector<TimePhrase>>(16, 2000));
  return known.of(folded, [&] { return read_times(folded); });
}

}  // namespace kith
