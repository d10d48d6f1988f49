#include "core/language/local_time.h"

#include "core/base/utf8.h"
#include "core/language/festivals.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

constexpr size_t kLongestLocalTime = 80;

LunarDate written_lunar_date(const Match& match) {
  const auto number = [&](std::string_view group) { return static_cast<int>(parse_number(match[group]).value_or(0)); };
  return {number("year"), number("month"), number("day"), match.has("leap")};
}

}  // namespace

Result<LocalDateTime> parse_local_time(std::string_view text, const Zone& zone, Instant now) {
  text = trim(text);
  const auto unreadable = [&](const std::string& why) { return invalid("\"" + shorten(text, 60) + "\" " + why); };
  if (text.size() > kLongestLocalTime) return unreadable("is too long to be a time");
  if (const auto instant = parse_instant(text)) return LocalDateTime{zone.day(*instant), zone.clock(*instant)};

  LocalDateTime time;
  std::string_view date = text;
  if (const auto match = phrase("time.written.clock").find(text)) {
    const auto clock = parse_clock((*match)["clock"]);
    if (!clock) return tl::unexpected(clock.error());
    time.clock = *clock;
    date = trim(text.substr(0, match->span.begin));
  }
  const LocalDay earliest = zone.day(now) + Days(time.clock && *time.clock < zone.clock(now) ? 1 : 0);
  std::optional<LocalDay> day;
  if (const auto match = phrase("time.written.lunar").find(date)) {
    time.lunar = written_lunar_date(*match);
    day = time.lunar->year != 0 ? lunar_anniversary(*time.lunar) : next_lunar_anniversary(*time.lunar, earliest);
  } else if (const auto festival = festival_named(date)) {
    time.festival = *festival;
    day = next_festival(*festival, earliest, zone);
  } else if (phrase("time.written.date").is(date)) {
    day = parse_day(date);
  } else {
    return unreadable("is not a time such as 2027-03-09T19:00, 2027-03-09 or lunar:08-15, nor a known festival");
  }
  if (!day) return unreadable("is not in the calendar");
  time.day = *day;
  return time;
}

}  // namespace kith
