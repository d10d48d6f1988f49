#include "core/features/followup/plans/recurrence.h"

#include <libical/ical.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <memory>

#include "core/base/strings.h"
#include "core/language/chinese_calendar.h"

namespace kith::followup {
namespace {

using RuleParts = std::map<std::string, std::string>;
/// Returns false once it needs no more days.
using DayVisitor = std::function<bool(LocalDay)>;

constexpr Minutes kShortestRepeat{5};
constexpr int kLargestRuleNumber = 1000;
constexpr size_t kMostTimesADay = 48;
/// A rule with no occurrence for this long is taken to have none at all.
constexpr Days kSearchedAhead{366 * 12};

Strings pieces_of(std::string_view text, char separator) {
  Strings pieces;
  while (!text.empty()) {
    const size_t end = std::min(text.find(separator), text.size());
    if (end > 0) pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

RuleParts parts_of_rule(std::string rule) {
  std::erase(rule, ' ');
  for (char& c : rule) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  if (rule.starts_with("RRULE:")) rule.erase(0, rule.find(':') + 1);
  RuleParts parts;
  for (const std::string& part : pieces_of(rule, ';')) {
    const size_t sign = part.find('=');
    parts[part.substr(0, sign)] = sign == std::string::npos ? "" : part.substr(sign + 1);
  }
  return parts;
}

std::string rule_of_parts(const RuleParts& parts) {
  Strings written{"FREQ=" + parts.at("FREQ")};
  for (const auto& [key, value] : parts) {
    if (key != "FREQ") written.push_back(join({key, value}, "="));
  }
  return join(written, ";");
}

std::string rule_part(const RuleParts& parts, const char* key) {
  const auto found = parts.find(key);
  return found == parts.end() ? "" : found->second;
}

/// The numbers of a list. An entry that is no number gives one that no rule allows.
std::vector<int> rule_numbers(const RuleParts& parts, const char* key) {
  std::vector<int> numbers;
  for (const std::string& piece : pieces_of(rule_part(parts, key), ',')) {
    int number = kLargestRuleNumber + 1;
    const char* end = piece.data() + piece.size();
    numbers.push_back(std::from_chars(piece.data(), end, number).ptr == end ? number : kLargestRuleNumber + 1);
  }
  return numbers;
}

int rule_interval(const RuleParts& parts) {
  const auto numbers = rule_numbers(parts, "INTERVAL");
  return numbers.empty() ? 1 : numbers.front();
}

bool lists_number(const std::vector<int>& numbers, int number) {
  return std::find(numbers.begin(), numbers.end(), number) != numbers.end();
}

/// The time between the occurrences of a rule that counts in hours or minutes.
std::optional<Minutes> step_within_day(const RuleParts& parts) {
  if (parts.at("FREQ") == "HOURLY") return Hours(rule_interval(parts));
  if (parts.at("FREQ") == "MINUTELY") return Minutes(rule_interval(parts));
  return std::nullopt;
}

std::optional<WorkCalendar> work_calendar_named(const RuleParts& parts) {
  const std::string country = rule_part(parts, "X-WORKDAYS");
  if (country == "CN") return WorkCalendar::mainland;
  return country == "TW" ? std::optional(WorkCalendar::taiwan) : std::nullopt;
}

LocalDay day_of_local(LocalTime time) { return std::chrono::floor<Days>(time); }

/// The end of the rule, which is the end of time if it has none, and nothing if it cannot be read.
std::optional<LocalTime> rule_until(const RuleParts& parts) {
  std::string text = rule_part(parts, "UNTIL");
  if (text.empty()) return LocalTime::max();
  std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  if (text.size() != 8 && text.size() < 12) return std::nullopt;
  const auto day = parse_day(text.substr(0, 4) + "-" + text.substr(4, 2) + "-" + text.substr(6, 2));
  if (!day || text.size() == 8) return day ? std::optional<LocalTime>(*day + Days(1) - 1s) : std::nullopt;
  const auto clock = parse_clock(text.substr(8, 2) + ":" + text.substr(10, 2));
  return clock ? std::optional<LocalTime>(*day + *clock) : std::nullopt;
}

icaltimetype ical_midnight(LocalDay day) {
  const Date date(day);
  icaltimetype time = icaltime_null_time();
  time.year = static_cast<int>(date.year());
  time.month = static_cast<int>(static_cast<unsigned>(date.month()));
  time.day = static_cast<int>(static_cast<unsigned>(date.day()));
  return time;
}

/// The part of a rule that picks days, as libical is to read it.
std::string rule_for_libical(RuleParts parts) {
  if (step_within_day(parts)) {
    parts["FREQ"] = "DAILY";
    parts.erase("INTERVAL");
  }
  for (const char* key : {"COUNT", "UNTIL", "BYHOUR", "BYMINUTE", "X-WORKDAYS", "RSCALE"}) parts.erase(key);
  // RFC 5545 leaves out a month that has no 31st. Someone who pays rent on the 31st means its last day.
  const auto days = rule_numbers(parts, "BYMONTHDAY");
  const bool one_a_period =
      parts["FREQ"] == "MONTHLY" || (parts["FREQ"] == "YEARLY" && rule_numbers(parts, "BYMONTH").size() == 1);
  if (one_a_period && days.size() == 1 && days[0] > 28 && !parts.contains("BYDAY") && !parts.contains("BYSETPOS")) {
    for (int day = days[0] - 1; day >= 28; --day) parts["BYMONTHDAY"].insert(0, std::to_string(day) + ",");
    parts["BYSETPOS"] = "-1";
  }
  return rule_of_parts(parts);
}

void visit_solar_days(const RuleParts& parts, LocalDay start, LocalDay from, const DayVisitor& visit) {
  icalrecurrencetype rule = icalrecurrencetype_from_string(rule_for_libical(parts).c_str());
  if (rule.freq == ICAL_NO_RECURRENCE) return;
  // Skipping whole periods keeps the cost of an old series the same as that of a new one.
  const Days period(rule.interval * (rule.freq == ICAL_WEEKLY_RECURRENCE ? 7 : 1));
  if (rule.freq <= ICAL_WEEKLY_RECURRENCE && from > start) start += (from - start) / period * period;
  rule.until = ical_midnight(from + kSearchedAhead);
  const std::unique_ptr<icalrecur_iterator, decltype(&icalrecur_iterator_free)> days(
      icalrecur_iterator_new(rule, ical_midnight(start)), icalrecur_iterator_free);
  if (!days) return;
  for (auto next = icalrecur_iterator_next(days.get()); icaltime_is_null_time(next) == 0;
       next = icalrecur_iterator_next(days.get())) {
    const LocalDay day(std::chrono::year(next.year) / next.month / next.day);
    if (day >= from && !visit(day)) return;
    // libical gives a day twice if the rule names it twice.
    from = std::max(from, day + Days(1));
  }
}

/// A yearly date falls in the ordinary month and not in its leap month, and the 30th of a short month is its 29th.
void visit_lunar_days(const RuleParts& parts, LocalDay from, const DayVisitor& visit) {
  const auto months = rule_numbers(parts, "BYMONTH");
  const auto days = rule_numbers(parts, "BYMONTHDAY");
  for (LocalDay day = from; day < from + kSearchedAhead; day += Days(1)) {
    const auto date = to_lunar(day);
    const auto next = to_lunar(day + Days(1));
    if (!date || !next) return;
    if (!months.empty() && (date->leap || !lists_number(months, date->month))) continue;
    const bool as_last = next->day == 1 && (lists_number(days, 30) || lists_number(days, -1));
    if ((as_last || lists_number(days, date->day)) && !visit(day)) return;
  }
}

Result<> check_rule_numbers(const RuleParts& parts) {
  struct Range {
    const char* key;
    int least, most;
  };
  const int longest_month = parts.contains("RSCALE") ? 30 : 31;
  for (const Range& range : {Range{"INTERVAL", 1, kLargestRuleNumber}, Range{"COUNT", 1, kLargestRuleNumber},
                             Range{"BYMONTH", 1, 12}, Range{"BYMONTHDAY", -longest_month, longest_month},
                             Range{"BYHOUR", 0, 23}, Range{"BYMINUTE", 0, 59}, Range{"BYSETPOS", -31, 31}}) {
    for (const int number : rule_numbers(parts, range.key)) {
      if (number < range.least || number > range.most) {
        return invalid(std::string(range.key) + " of a repeat has to be from " + std::to_string(range.least) + " to " +
                       std::to_string(range.most));
      }
    }
  }
  const auto months = rule_numbers(parts, "BYMONTH");
  const auto days = rule_numbers(parts, "BYMONTHDAY");
  bool exists = months.empty() || days.empty() || parts.contains("RSCALE");
  for (const int month : months) {
    for (const int day : days) exists |= (std::chrono::year(2028) / month / std::abs(day)).ok();
  }
  return exists ? Result<>() : invalid("that month has no such day");
}

/// libical takes "2TU" in a weekly rule too, and then gives days that are no Tuesdays.
Result<> check_rule_weekdays(const RuleParts& parts, bool by_month) {
  for (const std::string& piece : pieces_of(rule_part(parts, "BYDAY"), ',')) {
    const size_t name_at = std::min(piece.find_first_not_of("+-0123456789"), piece.size());
    if (!has(weekday_names(), piece.substr(name_at)))
      return invalid("the days of BYDAY are written " + join(weekday_names(), ", "));
    if (name_at > 0 && !by_month)
      return invalid("a numbered day such as 2TU needs a monthly or yearly repeat. Every second week is INTERVAL=2");
  }
  return {};
}

Result<> check_rule(const RuleParts& parts) {
  static const Strings kKnown{"FREQ",     "INTERVAL", "COUNT",    "UNTIL", "BYDAY",  "BYMONTH",   "BYMONTHDAY",
                              "BYSETPOS", "BYHOUR",   "BYMINUTE", "WKST",  "RSCALE", "X-WORKDAYS"};
  for (const auto& [key, value] : parts) {
    if (!has(kKnown, key) || pieces_of(value, ',').empty())
      return invalid("a repeat is a rule such as FREQ=WEEKLY;BYDAY=TU, made of " + join(kKnown, ", "));
  }
  if (auto numbers = check_rule_numbers(parts); !numbers) return numbers;
  const std::string frequency = rule_part(parts, "FREQ");
  const bool by_month = frequency == "MONTHLY" || frequency == "YEARLY";
  if (!by_month && !has(Strings{"WEEKLY", "DAILY", "HOURLY", "MINUTELY", "SECONDLY"}, frequency))
    return invalid("a repeat needs a FREQ of MINUTELY, HOURLY, DAILY, WEEKLY, MONTHLY or YEARLY");
  if (frequency == "SECONDLY" || step_within_day(parts).value_or(kShortestRepeat) < kShortestRepeat)
    return invalid("a reminder cannot repeat more often than every 5 minutes");
  if (auto weekdays = check_rule_weekdays(parts, by_month); !weekdays) return weekdays;
  if (!rule_until(parts) || rule_part(parts, "UNTIL").find_first_not_of("0123456789TZ+-:./") != std::string::npos)
    return invalid("UNTIL is not a real date");
  if (parts.contains("BYSETPOS") && !by_month) return invalid("BYSETPOS needs a monthly or yearly repeat");
  if (parts.contains("X-WORKDAYS") && !work_calendar_named(parts)) return invalid("X-WORKDAYS can be CN or TW");
  if (parts.contains("RSCALE") &&
      (parts.at("RSCALE") != "CHINESE" || !by_month || rule_interval(parts) != 1 || parts.contains("BYDAY")))
    return invalid("a lunar repeat has RSCALE=CHINESE, and comes every month or every year on a BYMONTHDAY");
  if (icalrecurrencetype_from_string(rule_for_libical(parts).c_str()).freq == ICAL_NO_RECURRENCE)
    return invalid("the repeat is not a valid RFC 5545 rule");
  return {};
}

/// Writes out the weekday or date that a rule takes from its start, so that the start can then move.
void name_implied_day(RuleParts& parts, LocalDay start) {
  const std::string frequency = parts["FREQ"];
  if (frequency == "WEEKLY") parts.try_emplace("BYDAY", weekday_names()[weekday_of(start) - 1]);
  if ((frequency != "MONTHLY" && frequency != "YEARLY") || parts.contains("BYDAY")) return;
  const auto lunar = parts.contains("RSCALE") ? to_lunar(start) : std::nullopt;
  const icaltimetype solar = ical_midnight(start);
  parts.try_emplace("BYMONTHDAY", std::to_string(lunar ? lunar->day : solar.day));
  if (frequency == "YEARLY") parts.try_emplace("BYMONTH", std::to_string(lunar ? lunar->month : solar.month));
}

/// Gives a rule that counts in days or longer its clock times, and takes them out of the rule.
void list_clock_times(RuleParts& parts, Repeat& repeat) {
  const Minutes clock = std::chrono::floor<Minutes>(repeat.start - day_of_local(repeat.start));
  auto minutes = rule_numbers(parts, "BYMINUTE");
  if (minutes.empty()) minutes.push_back(static_cast<int>(clock.count() % 60));
  if (repeat.times.empty()) {
    for (const int hour : rule_numbers(parts, "BYHOUR")) {
      for (const int minute : minutes) repeat.times.push_back(Hours(hour) + Minutes(minute));
    }
  }
  if (repeat.times.empty()) repeat.times.push_back(clock);
  parts.erase("BYHOUR");
  parts.erase("BYMINUTE");
  std::sort(repeat.times.begin(), repeat.times.end());
  repeat.times.erase(std::unique(repeat.times.begin(), repeat.times.end()), repeat.times.end());
}

std::string until_text(const Repeat& repeat, LocalTime last) {
  const LocalDay day = day_of_local(last);
  const Minutes clock = std::chrono::floor<Minutes>(last - day);
  // A whole last day still holds its occurrence after the clock time has been changed.
  const bool whole_day = !repeat.times.empty() && clock == repeat.times.back();
  std::string text = format_day(day) + (whole_day ? "" : "T" + format_clock(clock) + "00");
  std::erase_if(text, [](char c) { return c == '-' || c == ':'; });
  return text;
}

}  // namespace

Strings weekday_names() { return {"MO", "TU", "WE", "TH", "FR", "SA", "SU"}; }

Result<Repeat> check_repeat(Repeat given, LocalTime count_from) {
  RuleParts parts = parts_of_rule(given.rule);
  // These two parts ask for what Kith does anyway, so they are dropped.
  parts.erase("SKIP");
  parts.erase("BYSECOND");
  if (auto checked = check_rule(parts); !checked) return tl::unexpected(checked.error());
  if (step_within_day(parts) && given.times.size() > 1) {
    parts["FREQ"] = "DAILY";
    parts.erase("INTERVAL");
  }
  // The calendar also has working Saturdays and Sundays, which a list of the five weekdays would leave out.
  if (parts.contains("X-WORKDAYS") && parts["BYDAY"] == "MO,TU,WE,TH,FR") {
    parts["BYDAY"].clear();
    if (parts["FREQ"] == "WEEKLY") parts["FREQ"] = "DAILY";
  }
  std::erase_if(parts, [](const auto& part) { return part.second.empty(); });
  name_implied_day(parts, day_of_local(given.start));
  if (!step_within_day(parts)) {
    list_clock_times(parts, given);
  } else if (!given.times.empty()) {
    given.start = day_of_local(given.start) + given.times.front();
    given.times.clear();
  }
  if (given.times.size() > kMostTimesADay) return invalid("a repeat can have at most 48 times a day");

  const auto count = rule_numbers(parts, "COUNT");
  parts.erase("COUNT");
  RuleParts every_period = parts;
  if (!step_within_day(parts)) every_period.erase("INTERVAL");
  given.rule = rule_of_parts(every_period);
  const auto first = occurrences_after(given, given.start - 1s, 1);
  if (first.empty()) return invalid("that repeat never occurs");
  given.start = first.front();
  given.rule = rule_of_parts(parts);
  if (count.empty()) return given;
  const auto counted = occurrences_after(given, count_from - 1s, static_cast<size_t>(count.front()));
  if (counted.empty()) return invalid("that repeat never occurs");
  parts["UNTIL"] = until_text(given, counted.back());
  given.rule = rule_of_parts(parts);
  return given;
}

std::vector<LocalTime> occurrences_after(const Repeat& repeat, LocalTime after, size_t limit) {
  const RuleParts parts = parts_of_rule(repeat.rule);
  const LocalTime from = std::max(after + 1s, repeat.start);
  const LocalTime until = rule_until(parts).value_or(from);
  const auto step = step_within_day(parts);
  const auto hours_named = rule_numbers(parts, "BYHOUR");
  const auto calendar = work_calendar_named(parts);
  std::vector<LocalTime> found;
  const auto keep = [&](LocalTime time) {
    if (time >= from && time <= until && found.size() < limit) found.push_back(time);
  };
  const DayVisitor visit = [&](LocalDay day) {
    if (day > until) return false;
    if (calendar && !is_workday(*calendar, day).value_or(weekday_of(day) <= 5)) return true;
    for (const Minutes clock : repeat.times) keep(day + clock);
    if (!step) return found.size() < limit;
    for (LocalTime time = repeat.start + (day - repeat.start) / *step * *step; time < day + Days(1); time += *step) {
      const auto hour = static_cast<int>(std::chrono::floor<Hours>(time - day).count());
      if (time >= day && (hours_named.empty() || lists_number(hours_named, hour))) keep(time);
    }
    return found.size() < limit;
  };
  if (parts.contains("RSCALE")) {
    visit_lunar_days(parts, day_of_local(from), visit);
  } else {
    visit_solar_days(parts, day_of_local(repeat.start), day_of_local(from), visit);
  }
  return found;
}

std::optional<LocalDay> last_day_of(const Repeat& repeat) {
  const auto end = end_of(repeat);
  return end ? std::optional(day_of_local(*end)) : std::nullopt;
}

std::optional<LocalTime> end_of(const Repeat& repeat) {
  const auto until = rule_until(parts_of_rule(repeat.rule));
  return until != LocalTime::max() ? until : std::nullopt;
}

std::optional<std::string> standard_rule(const Repeat& repeat) {
  RuleParts parts = parts_of_rule(repeat.rule);
  if (parts.contains("RSCALE") || parts.contains("X-WORKDAYS")) return std::nullopt;
  parts.erase("UNTIL");
  return step_within_day(parts) ? rule_of_parts(parts) : rule_for_libical(parts);
}

std::optional<int> workdays_known_until(const Repeat& repeat) {
  const auto calendar = work_calendar_named(parts_of_rule(repeat.rule));
  return calendar ? std::optional(last_known_work_year(*calendar)) : std::nullopt;
}

LocalDay first_period_of(const Repeat& repeat) {
  const std::string frequency = rule_part(parts_of_rule(repeat.rule), "FREQ");
  const LocalDay day = day_of_local(repeat.start);
  if (frequency == "WEEKLY") return day - Days(weekday_of(day) - 1);
  return frequency == "MONTHLY" ? day - Days(ical_midnight(day).day - 1) : day;
}

std::string without_fixed_day(const std::string& rule) {
  RuleParts parts = parts_of_rule(rule);
  if (parts["FREQ"] == "WEEKLY" && !contains(rule_part(parts, "BYDAY"), ",")) parts.erase("BYDAY");
  if (rule_numbers(parts, "BYMONTHDAY").size() == 1 && rule_numbers(parts, "BYMONTH").size() <= 1) {
    parts.erase("BYMONTHDAY");
    parts.erase("BYMONTH");
  }
  return rule_of_parts(parts);
}

}  // namespace kith::followup
