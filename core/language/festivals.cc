#include "core/language/festivals.h"

#include <map>

#include "core/base/resources.h"
#include "core/base/sections.h"

namespace kith {
namespace {

using Festivals = std::map<std::string, Strings, std::less<>>;

const Festivals& festivals() {
  static const Festivals& all = keep([] {
    Festivals made;
    for (const auto& section : require(parse_sections(resource("data/festivals.txt"), "festivals.txt"))) {
      for (const auto& line : section.lines) {
        for (const auto date : split(line, ' ')) made[section.name].emplace_back(date);
      }
    }
    return made;
  }());
  return all;
}

}  // namespace

std::optional<LocalDay> festival_day(std::string_view festival, int year) {
  const auto found = festivals().find(festival);
  if (found == festivals().end()) return std::nullopt;
  const std::string prefix = padded(year, 4) + "-";
  for (const auto& date : found->second) {
    if (date.starts_with(prefix)) return parse_day(date);
    if (auto day = parse_day(prefix + date)) return day;
  }
  return std::nullopt;
}

Strings festivals_on(LocalDay day) {
  Strings found;
  const std::string whole = format_day(day);
  for (const auto& [festival, dates] : festivals()) {
    if (has(dates, whole) || has(dates, whole.substr(5))) found.push_back(festival);
  }
  return found;
}

}  // namespace kith
