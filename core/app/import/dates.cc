#include "core/app/import/dates.h"

#include "core/language/phrases.h"
#include "core/language/time_resolve.h"

namespace kith::importer {
namespace {

/// 2001 to 2096. A number outside them is no time since 1970.
constexpr double kFirstEpochSecond = 1e9;
constexpr double kLastEpochSecond = 4e9;
constexpr int kMonths = 12;

int number_in(const Match& match, std::string_view group) {
  return static_cast<int>(parse_number(match[group]).value_or(0));
}

tl::expected<LocalDay, DateFault> day_in(const Match& match) {
  int month = match.has("name") ? std::stoi(*value_of("time.month", match["name"])) : number_in(match, "month");
  int day = number_in(match, "day");
  if (match.has("either") && month != day && std::max(month, day) <= kMonths)
    return tl::unexpected(DateFault::ambiguous);
  if (match.has("either") && month > kMonths) std::swap(month, day);
  const Date date{std::chrono::year(number_in(match, "year")), std::chrono::month(month), std::chrono::day(day)};
  if (!date.ok()) return tl::unexpected(DateFault::not_a_date);
  return LocalDay(date);
}

tl::expected<Instant, DateFault> on_day(LocalDay day, std::string_view rest, const Zone& zone) {
  const auto time = phrase("import.time_after_date").find(rest);
  if (!time) return zone.instant(day + 12h);
  const auto clock = read_clock((*time)["clock"]);
  const auto own = time->has("offset") ? Zone::parse((*time)["offset"]) : time->has("utc") ? Zone() : zone;
  if (!clock || !own) return tl::unexpected(DateFault::not_a_date);
  return own->instant(day + *clock + Seconds(number_in(*time, "second")));
}

}  // namespace

tl::expected<Instant, DateFault> read_instant(std::string_view text, const Zone& zone) {
  const std::string folded = fold(trim(text));
  const double number = parse_number(folded).value_or(0);
  for (const double seconds : {number, number / 1000}) {
    if (seconds >= kFirstEpochSecond && seconds < kLastEpochSecond)
      return Instant(Seconds(static_cast<int64_t>(seconds)));
  }
  for (const Pattern& rule : rules("import.date")) {
    const auto match = rule.find(folded);
    if (!match) continue;
    const std::string_view rest = std::string_view(folded).substr(match->span.end);
    if (!rest.empty() && rest[0] >= '0' && rest[0] <= '9' && !match->has("closed")) continue;
    return day_in(*match).and_then([&](LocalDay day) { return on_day(day, rest, zone); });
  }
  return tl::unexpected(DateFault::not_a_date);
}

std::optional<std::string> read_birthday(std::string_view text) {
  // A leap year stands in for one that is not given, before the date or after it as its form wants.
  const std::string given(trim(text));
  for (const std::string& form : {given, "2000-" + given, given + " 2000", "2000年" + given}) {
    if (const auto at = read_instant(form, Zone())) return format_day(Zone().day(*at)).substr(5);
  }
  return std::nullopt;
}

std::optional<Minutes> read_clock(std::string_view text) {
  const std::string folded = fold(trim(text));
  if (const auto match = phrase("import.clock").find(folded)) {
    const int hour = number_in(*match, "hour");
    const Minutes past(number_in(*match, "minute"));
    if (!match->has("half")) return Hours(hour) + past <= 24h ? std::optional(Hours(hour % 24) + past) : std::nullopt;
    return hour > 12 ? std::nullopt : std::optional(Hours(hour % 12 + ((*match)["half"] == "p" ? 12 : 0)) + past);
  }
  const auto times = find_times(folded);
  // Without a part of the day, "8点" could be either 8.
  if (times.size() != 1 || !times[0].clock || !times[0].part) return std::nullopt;
  return place_clock(*times[0].clock, times[0].part) % 24h;
}

std::optional<DailyWindow> read_window(std::string_view text) {
  const std::string folded = fold(text);
  const auto dash = phrase("import.until").find(folded);
  if (!dash) return std::nullopt;
  const auto start = read_clock(folded.substr(0, dash->span.begin));
  const auto end = read_clock(folded.substr(dash->span.end));
  return start && end ? std::optional(DailyWindow{*start, *end}) : std::nullopt;
}

}  // namespace kith::importer
