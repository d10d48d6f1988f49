#include "core/language/festivals.h"

#include <algorithm>
#include <map>

#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/language/chinese_calendar.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

enum class FestivalKind { date, lunar, term, weekday, easter };
constexpr auto names_of(FestivalKind /*unused*/) { return names("date", "lunar", "term", "weekday", "easter"); }

struct FestivalRule {
  FestivalKind kind = FestivalKind::date;
  std::vector<int> numbers;
  /// Empty for a rule that holds everywhere.
  Strings regions;
};

using Festivals = std::map<std::string, std::vector<FestivalRule>, std::less<>>;

FestivalRule parse_festival_rule(std::string_view line) {
  const auto fields = split(line, ' ');
  const auto in = std::find(fields.begin(), fields.end(), "in");
  FestivalRule rule{.kind = named<FestivalKind>(fields.front())};
  for (auto field = fields.begin() + 1; field != in; ++field) rule.numbers.push_back(std::stoi(std::string(*field)));
  if (in != fields.end()) rule.regions.assign(in + 1, fields.end());
  return rule;
}

const Festivals& festivals() {
  static const Festivals& all = keep([] {
    Festivals made;
    for (const auto& section : require(parse_sections(resource("data/festivals.txt"), "festivals.txt"))) {
      for (const auto& line : section.lines) made[section.name].push_back(parse_festival_rule(line));
    }
    return made;
  }());
  return all;
}

/// Easter is the Sunday after the church's full moon of spring, whose date follows from the moon's age at New Year.
LocalDay easter_sunday(int year) {
  const int golden_number = year % 19 + 1;
  const int century = year / 100 + 1;
  int moon_age = ((11 * golden_number + 27 + (8 * century + 5) / 25 - 3 * century / 4) % 30 + 30) % 30;
  if (moon_age == 24 || (moon_age == 25 && golden_number > 11)) ++moon_age;
  const LocalDay full_moon = LocalDay(std::chrono::year(year) / 3 / 21) + Days((53 - moon_age) % 30);
  return full_moon + Days(7 - weekday_of(full_moon) % 7);
}

/// For a lunar festival, `year` is the lunar year.
std::optional<LocalDay> festival_in_year(const FestivalRule& rule, int year) {
  const auto& numbers = rule.numbers;
  switch (rule.kind) {
    case FestivalKind::date: return LocalDay(std::chrono::year(year) / numbers.at(0) / numbers.at(1));
    case FestivalKind::lunar: {
      const auto day = lunar_anniversary({year, numbers.at(0), numbers.at(1)});
      return day && numbers.size() > 2 ? *day + Days(numbers[2]) : day;
    }
    case FestivalKind::term: return solar_term_day(numbers.at(0), year);
    case FestivalKind::weekday: {
      const auto month = std::chrono::year(year) / numbers.at(0);
      const std::chrono::weekday weekday(static_cast<unsigned>(numbers.at(2)));
      return numbers.at(1) < 0 ? LocalDay(month / weekday[std::chrono::last])
                               : LocalDay(month / weekday[static_cast<unsigned>(numbers.at(1))]);
    }
    case FestivalKind::easter: return easter_sunday(year) + Days(numbers.at(0));
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> festival_named(std::string_view name) {
  if (festivals().contains(name)) return std::string(name);
  return value_of("time.festival", fold(replace_all(std::string(name), "_", " ")));
}

std::optional<LocalDay> next_festival(std::string_view festival, LocalDay earliest, const Zone& zone) {
  const auto found = festivals().find(festival);
  if (found == festivals().end()) return std::nullopt;
  for (const auto& rule : found->second) {
    if (!rule.regions.empty() && !has(rule.regions, value_of("time.region", zone.name()).value_or(""))) continue;
    // The end of last year's lunar calendar falls in this year.
    const int year = static_cast<int>(Date(earliest).year());
    for (const int candidate : {year - 1, year, year + 1}) {
      if (const auto day = festival_in_year(rule, candidate); day && *day >= earliest) return day;
    }
    break;
  }
  return std::nullopt;
}

Strings festivals_on(LocalDay day, const Zone& zone) {
  Strings found;
  for (const auto& festival : festivals()) {
    if (next_festival(festival.first, day, zone) == day) found.push_back(festival.first);
  }
  return found;
}

}  // namespace kith
