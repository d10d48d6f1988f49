#include "core/language/chinese_calendar.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

struct LunarMonth {
  LunarDate first;
  LocalDay begins;
  int days;
};

struct CalendarTables {
  std::vector<LunarMonth> months;
  std::map<int, std::vector<LocalDay>> terms;
};

int table_integer(std::string_view text) { return std::stoi(std::string(text)); }

void add_lunar_year(const std::vector<std::string_view>& fields, CalendarTables& tables) {
  LocalDay begins = parse_day(fields.at(0)).value();
  const int leap_month = table_integer(fields.at(1));
  LunarDate first{.year = static_cast<int>(Date(begins).year())};
  for (size_t field = 2; field < fields.size(); ++field) {
    const int days = table_integer(fields[field]);
    tables.months.push_back({first, begins, days});
    begins += Days(days);
    first.leap = first.month == leap_month && !first.leap;
    if (!first.leap) ++first.month;
  }
}

void add_solar_terms(const std::vector<std::string_view>& fields, CalendarTables& tables) {
  const int year = table_integer(fields.at(0));
  for (size_t field = 1; field < fields.size(); ++field) {
    const int month = static_cast<int>(field + 1) / 2;
    tables.terms[year].emplace_back(std::chrono::year(year) / month / table_integer(fields[field]));
  }
}

const CalendarTables& calendar_tables() {
  static const CalendarTables& tables = keep([] {
    CalendarTables made;
    for (const auto& section : require(parse_sections(resource("data/chinese-calendar.txt"), "chinese-calendar.txt"))) {
      const auto add = section.name == "years" ? add_lunar_year : add_solar_terms;
      for (const auto& line : section.lines) add(split(line, ' '), made);
    }
    return made;
  }());
  return tables;
}

const LunarMonth* find_lunar_month(LunarDate date) {
  date.day = 1;
  const auto& months = calendar_tables().months;
  const auto of_year = std::partition_point(months.begin(), months.end(),
                                            [&](const LunarMonth& month) { return month.first.year < date.year; });
  const auto found = std::find_if(of_year, months.end(), [&](const auto& month) { return month.first == date; });
  return found == months.end() ? nullptr : &*found;
}

struct WorkTable {
  std::set<int> years;
  /// Days that differ from a Monday-to-Friday week, and whether each is worked.
  std::map<LocalDay, bool> exceptions;
};

const WorkTable& work_table(WorkCalendar calendar) {
  static const auto& tables = keep([] {
    std::map<WorkCalendar, WorkTable> made;
    for (const auto& section : require(parse_sections(resource("data/workdays.txt"), "workdays.txt"))) {
      WorkTable& table = made[named<WorkCalendar>(section.name)];
      for (const auto& line : section.lines) {
        const auto fields = split(line, ' ');
        table.years.insert(table_integer(fields.at(0)));
        for (size_t field = 2; field < fields.size(); ++field) {
          const auto day = parse_day(std::string(fields[0]) + "-" + std::string(fields[field]));
          table.exceptions[day.value()] = fields[1] == "work";
        }
      }
    }
    return made;
  }());
  return tables.at(calendar);
}

}  // namespace

std::optional<LunarDate> to_lunar(LocalDay day) {
  const auto& months = calendar_tables().months;
  const auto month = std::partition_point(months.begin(), months.end(),
                                          [&](const auto& each) { return each.begins + Days(each.days) <= day; });
  if (month == months.end() || day < month->begins) return std::nullopt;
  LunarDate date = month->first;
  date.day += static_cast<int>((day - month->begins).count());
  return date;
}

std::optional<LocalDay> from_lunar(LunarDate date) {
  const LunarMonth* month = find_lunar_month(date);
  if (!month || date.day < 1 || date.day > month->days) return std::nullopt;
  return month->begins + Days(date.day - 1);
}

std::optional<LocalDay> lunar_anniversary(LunarDate date) {
  if (!find_lunar_month(date)) date.leap = false;
  if (date.day == 30 && !from_lunar(date)) date.day = 29;
  return from_lunar(date);
}

std::optional<LocalDay> next_lunar_anniversary(LunarDate date, LocalDay earliest) {
  const auto present = to_lunar(earliest);
  if (!present) return std::nullopt;
  for (date.year = present->year; date.year <= present->year + 1; ++date.year) {
    if (const auto day = lunar_anniversary(date); day && *day >= earliest) return day;
  }
  return std::nullopt;
}

std::optional<LocalDay> solar_term_day(int term, int year) {
  const auto found = calendar_tables().terms.find(year);
  if (found == calendar_tables().terms.end() || term < 0 || term >= std::ssize(found->second)) return std::nullopt;
  return found->second[static_cast<size_t>(term)];
}

std::optional<WorkCalendar> work_calendar_of(const Zone& zone) {
  const std::string region = value_of("time.region", zone.name()).value_or("");
  return find_named<WorkCalendar>(region);
}

std::optional<bool> is_workday(WorkCalendar calendar, LocalDay day) {
  const WorkTable& table = work_table(calendar);
  if (!table.years.contains(static_cast<int>(Date(day).year()))) return std::nullopt;
  const auto found = table.exceptions.find(day);
  return found == table.exceptions.end() ? weekday_of(day) <= 5 : found->second;
}

int last_known_work_year(WorkCalendar calendar) { return *work_table(calendar).years.rbegin(); }

}  // namespace kith
