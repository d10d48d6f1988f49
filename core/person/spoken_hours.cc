#include "core/person/spoken_hours.h"

#include <algorithm>

#include "core/language/phrases.h"
#include "core/language/time_resolve.h"

namespace kith {
namespace {

constexpr Hours kEarliestMorning{5};
constexpr Hours kLatestMorning{12};

struct SpokenClock {
  Minutes time;
  /// Neither am nor pm was said, so `time` is before noon and may stand for twelve hours later.
  bool open;
};

std::optional<SpokenClock> read_spoken_clock(std::string_view folded) {
  if (folded.empty()) return std::nullopt;
  const auto times = find_times("at " + std::string(folded));
  if (times.empty()) return std::nullopt;
  const TimePhrase& time = times.front();
  if (!time.clock)
    return phrase("settings.midnight").in(folded) ? std::optional(SpokenClock{0min, false}) : std::nullopt;
  if (time.clock->hour > 24 || time.clock->minute > 59) return std::nullopt;
  const bool open = time.clock->half == ClockReading::Half::unsaid && !time.part;
  return SpokenClock{(place_clock(*time.clock, time.part) + 24h) % (open ? 12h : 24h), open};
}

Minutes as_bedtime(SpokenClock clock) { return clock.open && clock.time >= 7h ? clock.time + 12h : clock.time; }
Minutes as_waking(SpokenClock clock) { return clock.open && clock.time < 3h ? clock.time + 12h : clock.time; }

/// Reads the open ends of a range so that it is shorter than twelve hours.
DailyWindow read_range(SpokenClock start, SpokenClock end, bool daytime) {
  const auto length = [](Minutes from, Minutes to) { return (to - from + 24h) % 24h; };
  if (start.open && end.open) start = {daytime ? as_waking(start) : as_bedtime(start), false};
  if (start.open && length(start.time, end.time) > 12h) start.time += 12h;
  if (end.open && length(start.time, end.time) > 12h) end.time += 12h;
  return {start.time, end.time};
}

/// The quiet hours around a stretch of the day in which messages are welcome.
DailyWindow outside_of(SpokenClock opens, SpokenClock closes) {
  return {closes.open ? closes.time + 12h : closes.time, as_waking(opens)};
}

/// With `inverse`, the words name the hours outside the window.
void read_hours_with(std::string& unread, const char* section, const char* start_key, const char* end_key,
                     Json& changes, bool inverse = false) {
  const bool daytime = phrase("settings.daytime").in(unread);
  for (const auto& rule : rules(section)) {
    const auto match = rule.find(unread);
    if (!match) continue;
    const auto start = read_spoken_clock((*match)["start"]);
    const auto end = read_spoken_clock((*match)["end"]);
    if (start && end) {
      const DailyWindow range = inverse ? outside_of(*end, *start) : read_range(*start, *end, daytime);
      changes[start_key] = format_clock(range.start);
      changes[end_key] = format_clock(range.end);
    } else if (start && !changes.contains(start_key)) {
      changes[start_key] = format_clock(inverse && start->open ? start->time + 12h : as_bedtime(*start));
    } else if (end && !changes.contains(end_key)) {
      changes[end_key] = format_clock(as_waking(*end));
    }
    for (const Span span : {match->where("start"), match->where("end")}) {
      unread.replace(span.begin, span.end - span.begin, span.end - span.begin, '\x01');
    }
  }
}

/// "Don't message me until 3" is about today. As the end of every night, it would cut the night short or last all day.
bool ends_quiet_at_odd_hour(const Json& changes) {
  if (!changes.contains("quiet_hours_end") || changes.size() > 1) return false;
  const std::string end = changes["quiet_hours_end"];
  return end < format_clock(kEarliestMorning) || end > format_clock(kLatestMorning);
}

}  // namespace

bool read_spoken_hours(std::string_view folded, Json& changes) {
  std::string unread = phrase("settings.old_value").replace(std::string(folded), " ");
  unread = phrase("settings.not_a_clock").replace(phrase("zone.offset").replace(unread, "_"), "_");
  if (phrase("settings.about_sleep").in(unread) && !phrase("settings.sleep_trouble").in(unread)) {
    read_hours_with(unread, "settings.sleep_rule", "sleep_time", "wake_time", changes);
  }
  if (phrase("settings.quiet_off").in(unread)) {
    changes["quiet_hours_start"] = changes["quiet_hours_end"] = "00:00";
  } else if (phrase("settings.only").in(unread)) {
    read_hours_with(unread, "settings.only_rule", "quiet_hours_start", "quiet_hours_end", changes, true);
  } else if (phrase("settings.quiet").in(unread)) {
    read_hours_with(unread, "settings.quiet_rule", "quiet_hours_start", "quiet_hours_end", changes);
  }
  if (changes.empty()) return true;
  if (ends_quiet_at_odd_hour(changes)) return false;
  const auto spans = clauses(unread);
  return !phrase("settings.only_sometimes").in(unread) && std::none_of(spans.begin(), spans.end(), [&](Span span) {
    // A time beside one that was read, as in a second range, belongs to the same request.
    return contains(span.of(unread), "\x01") && phrase("settings.sure_clock").in(span.of(unread));
  });
}

}  // namespace kith
