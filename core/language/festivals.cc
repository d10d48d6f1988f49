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

std::optional<std::string> festival_on(LocalDay day) {
  for (const auto& entry : festivals()) {
    if (festival_day(entry.first, static_cast<int>(Date(day).year())) == day) return entry.first;
  }
  return std::nullopt;
}

}  // namespace kith
