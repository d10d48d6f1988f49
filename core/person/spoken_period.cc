#include "core/person/spoken_period.h"

#include <algorithm>

#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/language/time_resolve.h"
#include "core/person/spoken_settings.h"
#include "core/person/spoken_zone.h"

namespace kith {
namespace {

/// A plain statement is short. A longer message is left to the model.
constexpr size_t kLongestPeriodMessage = 240;

std::optional<Match> find_period_end(std::string_view folded) {
  for (const auto& rule : rules("settings.period")) {
    if (auto match = rule.find(folded)) return match;
  }
  return std::nullopt;
}

std::optional<LocalDay> last_day_of(const Match& end, const Zone& zone, Instant now) {
  const LocalDay today = zone.day(now);
  if (end.has("week")) return today + Days(7 - weekday_of(today));
  if (const auto length = read_length(end["length"])) return today + Days(length->days);
  const auto times = find_times(end.span.of(end.text));
  if (times.size() != 1) return std::nullopt;
  const auto moment = resolve_time(times[0], {now, zone});
  return moment ? std::optional(zone.day(moment->at)) : std::nullopt;
}

/// The zone of the place where the writer says that they now are.
std::optional<std::string> zone_arrived_in(std::string_view folded) {
  if (auto zone = zone_after(phrase("settings.on_time_of"), folded)) return zone;
  return phrase("settings.has_arrived").in(folded) ? zone_after(phrase("settings.travel"), folded) : std::nullopt;
}

bool holds_only_hours(const Json& changes) {
  return !changes.empty() && std::all_of(changes.items().begin(), changes.items().end(), [](const auto& entry) {
    return entry.key().starts_with("quiet_hours") || entry.key().ends_with("_time");
  });
}

}  // namespace

std::optional<SpokenPeriod> read_period(const Text& message, const Settings& current, const Zone& home, Instant now) {
  if (message.folded().size() > kLongestPeriodMessage) return std::nullopt;
  const std::string own = own_words(message.folded());
  const bool away = current.zone.name() != home.name();
  const auto end = find_period_end(own);
  if (!end && !away && !phrase("settings.wants_local_time").in(own)) return std::nullopt;
  if (phrase("settings.someone_else").in(own) || phrase("settings.wondering").in(own)) return std::nullopt;

  std::string rest = own;
  if (end) {
    const Span span = end->has("only") ? end->where("only") : end->span;
    rest.erase(span.begin, span.end - span.begin);
  }
  const auto times = find_times(rest);
  SpokenPeriod homecoming{{{"timezone", home.name()}}};
  const std::string without_return = phrase("settings.trip_over").replace(rest, " ");
  if (phrase("settings.unsure_period").in(without_return) || phrase("settings.for_good").in(without_return))
    return std::nullopt;
  if (away && !end && times.empty() && (without_return != rest || zone_arrived_in(rest) == home.name()))
    return homecoming;

  if (const auto visited = zone_arrived_in(rest)) {
    const auto zone = Zone::parse(*visited);
    if (!zone || *visited == home.name() || !times.empty()) return std::nullopt;
    const SpokenPeriod trip{{{"timezone", *visited}}, end ? last_day_of(*end, *zone, now) : std::nullopt};
    const bool asked = !end && *visited != current.zone.name() && phrase("settings.wants_local_time").in(rest);
    return trip.last_day || asked ? std::optional(trip) : std::nullopt;
  }
  if (!end || std::any_of(times.begin(), times.end(), [](const auto& time) { return time.names_day(); }))
    return std::nullopt;
  const SpokenPeriod hours{spoken_settings(Text(rest), current), last_day_of(*end, current.zone, now)};
  return hours.last_day && holds_only_hours(hours.values) ? std::optional(hours) : std::nullopt;
}

}  // namespace kith
