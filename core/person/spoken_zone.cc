#include "core/person/spoken_zone.h"

#include <map>

#include "core/base/resources.h"
#include "core/base/time.h"
#include "core/language/numerals.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

constexpr size_t kLongestPlaceTokens = 6;

/// The places of the phrase files, then the cities that name the zones themselves.
const std::map<std::string, std::string, std::less<>>& place_zones() {
  static const auto& places = keep([] {
    std::map<std::string, std::string, std::less<>> made;
    for (const auto& line : phrase_lines("zone.place")) {
      const size_t equals = line.find(" = ");
      for (const auto place : split(std::string_view(line).substr(equals + 3), '|'))
        made[fold(place)] = line.substr(0, equals);
    }
    for (const auto& zone : Zone::all_names()) {
      const std::string city = fold(replace_all(zone.substr(zone.rfind('/') + 1), "_", " "));
      if (phrase("zone.city_region").in(zone) && !phrase("zone.also_a_word").is(city)) made.emplace(city, zone);
    }
    return made;
  }());
  return places;
}

std::optional<std::string> written_zone(std::string_view folded) {
  std::string text;
  if (const auto iana = phrase("zone.iana").find(folded)) {
    text = iana->span.of(folded);
  } else if (const auto offset = phrase("zone.offset").find(folded)) {
    const double count = read_number((*offset)["hours"]).value_or(0);
    const int minutes = offset->has("minutes") ? static_cast<int>(*read_number((*offset)["minutes"])) : 0;
    const auto size = std::chrono::round<Minutes>(hours(count)) + Minutes(minutes);
    text = (offset->has("west") ? "-" : "+") + format_clock(size);
  }
  const auto zone = Zone::parse(text);
  return zone ? std::optional(zone->name()) : std::nullopt;
}

/// The zone of the place with which the text begins.
std::optional<std::string> leading_zone(std::string_view folded) {
  const std::string text = phrase("zone.before_place").replace(std::string(folded), "");
  const auto words = tokens(text);
  for (size_t count = std::min(kLongestPlaceTokens, words.size()); count > 0; --count) {
    const auto end = static_cast<size_t>(words[count - 1].data() - text.data()) + words[count - 1].size();
    const auto place = place_zones().find(std::string_view(text).substr(0, end));
    if (place != place_zones().end()) return place->second;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> zone_after(const Pattern& lead, std::string_view folded) {
  std::optional<std::string> zone;
  for (const Match& match : lead.find_all(folded)) {
    if (auto found = leading_zone(folded.substr(match.span.end))) zone = std::move(found);
  }
  return zone;
}

std::optional<std::string> stated_zone(std::string_view folded) {
  if (phrase("settings.names_zone").in(folded)) return spoken_zone(folded);
  for (const auto& rule : rules("settings.place_rule")) {
    for (const Match& match : rule.find_all(folded)) {
      if (auto zone = spoken_zone(match["place"])) return zone;
    }
  }
  return zone_after(phrase("settings.lives_in"), folded);
}

std::optional<std::string> spoken_zone(std::string_view folded) {
  if (auto zone = written_zone(folded)) return zone;
  if (phrase("zone.offset").in(folded)) return std::nullopt;
  const auto words = tokens(folded);
  std::optional<std::string> zone;
  size_t last_end = 0;
  for (size_t first = 0; first < words.size(); ++first) {
    const auto begin = static_cast<size_t>(words[first].data() - folded.data());
    for (size_t last = std::min(first + kLongestPlaceTokens, words.size()); last-- > first;) {
      const Span span{begin, static_cast<size_t>(words[last].data() - folded.data()) + words[last].size()};
      const auto place = place_zones().find(span.of(folded));
      if (place == place_zones().end()) continue;
      // In "Perth, Australia" the city decides; in "日本东京" either does.
      const bool wider = zone && Span{last_end, begin}.of(folded) == ", ";
      if (!wider && !phrase("zone.left_behind").in(folded.substr(0, begin))) zone = place->second;
      last_end = span.end;
      first = last;
      break;
    }
  }
  return zone;
}

}  // namespace kith
