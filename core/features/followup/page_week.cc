// The page's calendar of seven days.
#include <algorithm>

#include "core/features/followup/items/ledger.h"
#include "core/features/followup/page.h"
#include "core/features/followup/plans/calendar_events.h"
#include "core/features/followup/plans/timetable.h"
#include "core/runtime/calls.h"

namespace kith::followup {
namespace {

constexpr Days kDaysInCalendar{7};
constexpr size_t kEntriesACalendarDay = 8;
/// A series that comes more often than this in a week is undercounted.
constexpr size_t kOccurrencesAWeek = 200;

struct CalendarEntry {
  Instant at;
  int64_t item = 0;
  /// For an occurrence of a series that has been dealt with.
  std::optional<Outcome> outcome;
};

/// Reminders that come once, appointments and the events that the user mentioned, unless they were called off.
void add_single_entries(const PersonContext& person, Instant from, Instant to, std::vector<CalendarEntry>& entries) {
  auto rows = person.db.query(
      "SELECT id, coalesce(body ->> '$.event_at', CASE WHEN body ->> '$.origin' = 'request' THEN "
      "coalesce(due_at, body ->> '$.was_due_at', body ->> '$.sent_at') END) AS at FROM items "
      "WHERE person = ? AND at >= ? AND at < ? AND body ->> '$.schedule.repeat' IS NULL "
      "AND body ->> '$.closure' != ? AND NOT coalesce(body ->> '$.guess', 0)",
      person.id, from, to, name(Closure::dropped));
  while (rows.next()) entries.push_back({rows.get<Instant>(1), rows.get<int64_t>(0), std::nullopt});
}

void add_series_entries(Transaction& tx, Instant from, Instant to, std::vector<CalendarEntry>& entries) {
  for (const Item& item : ledger_of(tx).with_timetables()) {
    if (!item.repeats()) continue;
    for (const Occurrence& each : item.schedule.record) {
      if (each.at >= from && each.at < to) entries.push_back({each.at, item.id, each.outcome});
    }
    Instant after = std::max(from - 1s, item.schedule.covered_until);
    // Asking for a week's worth at a time keeps a yearly series from being worked out for centuries.
    for (size_t listed = 0; after < to && listed < kOccurrencesAWeek;) {
      const auto next = standing_occurrences(tx.person, item, after, kEntriesACalendarDay);
      for (const Instant at : next) {
        const auto& record = item.schedule.record;
        const bool recorded =
            std::any_of(record.begin(), record.end(), [&](const Occurrence& each) { return each.at == at; });
        if (at < to && !recorded) entries.push_back({at, item.id, std::nullopt});
      }
      listed += next.size();
      after = next.size() < kEntriesACalendarDay ? to : next.back();
    }
  }
}

Json calendar_entry_json(const PersonContext& person, const CalendarEntry& entry, const Item& item) {
  const bool done =
      item.closed_as(Closure::marked_done) || item.closed_as(Closure::said_done) || item.closed_as(Closure::answered);
  const bool only_day =
      item.schedule.whole_day || (item.origin != Origin::request && item.precision != Precision::exact);
  return {{"item", item.id},        {"at", person.zone().iso(entry.at)},
          {"whole_day", only_day},  {"text", item.matter},
          {"closed", !item.live()}, {"outcome", done ? Outcome::done : entry.outcome}};
}

/// An event of one of the user's own calendars, as it stands on one of the days that it takes up.
Json week_event_json(const PersonContext& person, const CalendarEvent& event, LocalDay day) {
  const Zone& zone = person.zone();
  const bool begins = zone.day(event.start) == day;
  return {{"at", zone.iso(begins ? event.start : zone.instant(day))},
          {"whole_day", event.whole_day || (!begins && zone.day(event.end) > day)},
          {"starts_at", zone.iso(event.start)},
          {"when", calendar_event_time(person, event, person.presence.language)},
          {"text", event.title.empty() ? person.say("calendar.untitled") : event.title},
          {"place", event.place}};
}

Json week_section(Transaction& tx, const PageQuery& query) {
  const PersonContext& person = tx.person;
  const Zone& zone = person.zone();
  const LocalDay first = person.today() + kDaysInCalendar * query.week;
  const Instant from = zone.instant(first);
  const Instant to = zone.instant(first + kDaysInCalendar);
  std::vector<CalendarEntry> entries;
  add_single_entries(person, from, to, entries);
  add_series_entries(tx, from, to, entries);
  std::sort(entries.begin(), entries.end(), [](const CalendarEntry& a, const CalendarEntry& b) {
    return std::pair(a.at, a.item) < std::pair(b.at, b.item);
  });
  const auto events = calendar_events(person, first, first + kDaysInCalendar - Days(1));
  Json days = Json::array();
  auto entry = entries.begin();
  for (LocalDay day = first; day < first + kDaysInCalendar; day += Days(1)) {
    Json shown = Json::array();
    size_t count = 0;
    for (; entry != entries.end() && zone.day(entry->at) <= day; ++entry) {
      if (++count > kEntriesACalendarDay) continue;
      if (const auto item = ledger_of(tx).find(entry->item))
        shown.push_back(calendar_entry_json(person, *entry, *item));
    }
    Json shown_events = Json::array();
    for (const CalendarEvent& event : events) {
      if (zone.day(event.start) > day || zone.day(std::max(event.start, event.end - 1s)) < day) continue;
      ++count;
      if (shown_events.size() < kEntriesACalendarDay) shown_events.push_back(week_event_json(person, event, day));
    }
    days.push_back({{"day", format_day(day)},
                    {"entries", shown},
                    {"events", shown_events},
                    {"more", count - shown.size() - shown_events.size()}});
  }
  return {{"days", days}};
}

}  // namespace

void register_page_week(Registry& registry) {
  registry.page_sections["week"] = [](const PageRequest& request) {
    return request.preview([&](Transaction& tx) { return week_section(tx, request); });
  };
}

}  // namespace kith::followup
