#include "core/app/import/dates.h"

#include "core/language/phrases.h"
#include "core/language/time_resolve.h"

namespace kith::importer {
namespace {

/// The range of numbers that are read as seconds since 1970. It covers the years 2001 to 2096.
constexpr double kFirstEpochSecond = 1e9;
constexpr double kLastEpochSecond = 4e9;
constexpr int kMonths = 12;
/// No date with its weekday is longer than this many bytes.
constexpr size_t kDateReach = 64;

int number_in(const Match& match, std::string_view group) {
  return static_cast<int>(parse_number(match[group]).value_or(0));
}

/// A file does not say where it was written, so 03/07/2026 is refused instead of being read as the user would.
tl::expected<LocalDay, DateFault> day_in(const TimePhrase& written) {
  int month = *written.month;
  int day = *written.day;
  if (written.either_order && month != day && std::max(month, day) <= kMonths)
    return tl::unexpected(DateFault::ambiguous);
  if (written.either_order && month > kMonths) std::swap(month, day);
  const Date date = std::chrono::year(*written.year) / month / day;
  if (!date.ok()) return tl::unexpected(DateFault::not_a_date);
  return LocalDay(date);
}

/// Whether the text opens with this date, perhaps after its weekday, and gives the day and all digits of the year.
bool opens_with_whole_date(std::string_view folded, const TimePhrase& date) {
  return date.year && date.month && date.day && contains(date.span.of(folded), std::to_string(*date.year)) &&
         phrase("time.before_date").is(folded.substr(0, date.span.begin));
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
  if (const auto instant = parse_instant(trim(text))) return *instant;
  const auto dates = find_dates(std::string_view(folded).substr(0, kDateReach));
  if (dates.empty() || !opens_with_whole_date(folded, dates[0])) return tl::unexpected(DateFault::not_a_date);
  const std::string_view rest = std::string_view(folded).substr(dates[0].span.end);
  return day_in(dates[0]).and_then([&](LocalDay day) { return on_day(day, rest, zone); });
}

std::optional<std::string> read_birthday(std::string_view text) {
  // A birthday may have no year, so it is also tried with 2000 before or after it. That leap year allows 29 February.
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
  // A time such as "8点" with no part of the day could be morning or evening.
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
