#include "core/features/followup/calendar/ics_writer.h"

#include <algorithm>
#include <limits>
#include <map>

#include "core/features/followup/calendar/ical.h"
#include "core/features/followup/items/ledger.h"
#include "core/features/followup/plans/recurrence.h"
#include "core/features/followup/plans/timetable.h"

namespace kith::followup {
namespace {

/// How far the changes of clocks, and the dates of a repeat that has no standard rule, are written out.
constexpr Days kExportedAhead{3653};
constexpr size_t kMostExportedDates = 400;
constexpr size_t kMostExportedExceptions = 1000;

std::string ics_time(LocalTime time, bool as_date = false) {
  icaltimetype value = ical_time(time);
  value.is_date = as_date ? 1 : 0;
  return icaltime_as_ical_string(value);
}

std::string ics_utc(Instant at) { return ics_time(LocalTime(at.time_since_epoch())) + "Z"; }

/// The line must hold no text of the user's, since nothing in it is escaped.
void add_ics_line(icalcomponent* component, const std::string& line) {
  icalproperty* property = icalproperty_new_from_string(line.c_str());
  if (property == nullptr) throw Failure(Code::internal, "a plan could not be written as a calendar event");
  icalcomponent_add_property(component, property);
}

icalcomponent* add_ics_component(icalcomponent* parent, icalcomponent_kind kind) {
  icalcomponent* component = icalcomponent_new(kind);
  icalcomponent_add_component(parent, component);
  return component;
}

/// A colon in a zone's name would need quotes that some programs do not read.
std::string ics_zone_name(const Zone& zone) { return replace_all(zone.name(), ":", ""); }

void add_zone_definition(icalcomponent* calendar, const Zone& zone, Instant from, Instant to) {
  icalcomponent* definition = add_ics_component(calendar, ICAL_VTIMEZONE_COMPONENT);
  icalcomponent_add_property(definition, icalproperty_new_tzid(ics_zone_name(zone).c_str()));
  const auto add_change = [&](Instant at, Seconds before, Seconds after) {
    icalcomponent* part =
        add_ics_component(definition, after > before ? ICAL_XDAYLIGHT_COMPONENT : ICAL_XSTANDARD_COMPONENT);
    add_ics_line(part, "DTSTART:" + ics_time(LocalTime(at.time_since_epoch() + before)));
    icalcomponent_add_property(part, icalproperty_new_tzoffsetfrom(static_cast<int>(before.count())));
    icalcomponent_add_property(part, icalproperty_new_tzoffsetto(static_cast<int>(after.count())));
  };
  from = std::chrono::floor<Days>(from) - Days(2);
  add_change(from, zone.offset(from), zone.offset(from));
  for (Instant day = from; day < to; day += Days(1)) {
    const Seconds before = zone.offset(day);
    if (zone.offset(day + Days(1)) == before) continue;
    Instant change = day;
    while (zone.offset(change) == before) change += 15min;
    add_change(change, before, zone.offset(change));
  }
}

/// Writes one plan as one or more events.
class PlanWriter {
 public:
  PlanWriter(const PersonContext& person, const Item& item, icalcomponent* calendar)
      : person_(person),
        item_(item),
        schedule_(item.schedule),
        zone_(zone_of_plan(person, item)),
        calendar_(calendar) {}

  /// Returns the earliest time that it wrote, or nothing if the plan has no time to write.
  std::optional<Instant> write() {
    if (!schedule_.repeat) {
      const auto at = item_.event_at ? item_.event_at : item_.due_at;
      if (at) add_event("", *at);
      return earliest_;
    }
    const auto rule = standard_rule(*schedule_.repeat);
    if (!rule || (item_.paused() && !schedule_.paused_until)) {
      add_listed_dates();
    } else if (schedule_.repeat->times.size() <= 1) {
      add_series("", *schedule_.repeat, *rule);
    } else {
      // Few calendar programs read `BYHOUR`, so each clock time is a series of its own.
      for (const Minutes clock : schedule_.repeat->times) {
        Repeat single = *schedule_.repeat;
        single.times = {clock};
        add_series("-" + std::to_string(clock.count()), single, *rule);
      }
    }
    return earliest_;
  }

 private:
  void add_time(icalcomponent* event, const std::string& property, Instant at) const {
    add_ics_line(event, property + (schedule_.whole_day ? ";VALUE=DATE" : ";TZID=" + ics_zone_name(zone_)) + ":" +
                            ics_time(zone_.local(at), schedule_.whole_day));
  }

  icalcomponent* add_event(const std::string& uid_suffix, Instant at) {
    earliest_ = std::min(at, earliest_.value_or(at));
    icalcomponent* event = add_ics_component(calendar_, ICAL_VEVENT_COMPONENT);
    add_ics_line(event, "UID:" + item_.public_id() + "-" + ics_utc(item_.created_at) + uid_suffix + "@kith");
    add_ics_line(event, "DTSTAMP:" + ics_utc(person_.now));
    add_time(event, "DTSTART", at);
    icalcomponent_set_summary(event, item_.matter.c_str());
    if (!item_.full_text.empty()) icalcomponent_set_description(event, item_.full_text.c_str());
    if (!item_.is_appointment()) add_ics_line(event, "TRANSP:TRANSPARENT");
    const LocalDay day = zone_.day(at);
    const LocalTime start = schedule_.whole_day ? LocalTime(day) : zone_.local(at);
    for (const Lead& lead : schedule_.leads) {
      const LocalTime rings =
          lead.clock ? day - std::chrono::floor<Days>(lead.before) + *lead.clock : zone_.local(at) - lead.before;
      icalcomponent* alarm = add_ics_component(event, ICAL_VALARM_COMPONENT);
      add_ics_line(alarm, "ACTION:DISPLAY");
      icalcomponent_set_description(alarm, item_.matter.c_str());
      icalcomponent_add_property(
          alarm, icalproperty_new_trigger(icaltriggertype_from_int(static_cast<int>((rings - start).count()))));
    }
    return event;
  }

  void add_series(const std::string& uid_suffix, const Repeat& repeat, std::string rule) {
    const auto first = occurrences_after(repeat, repeat.start - 1s, 1);
    if (first.empty()) return;
    icalcomponent* event = add_event(uid_suffix, zone_.instant(first.front()));
    if (const auto end = end_of(repeat))
      rule += ";UNTIL=" + (schedule_.whole_day ? ics_time(*end, true) : ics_utc(zone_.instant(*end)));
    add_ics_line(event, "RRULE:" + rule);
    const auto belongs = [&](Instant at) {
      return has(occurrences_after(repeat, zone_.local(at) - 1s, 1), zone_.local(at));
    };
    for (const Occurrence& each : schedule_.record) {
      if (each.outcome != Outcome::skipped) continue;
      const auto moved = std::find_if(schedule_.moved.begin(), schedule_.moved.end(),
                                      [&](const MovedOccurrence& move) { return move.to == each.at; });
      const Instant at = moved == schedule_.moved.end() ? each.at : moved->from;
      if (belongs(at)) add_time(event, "EXDATE", at);
    }
    if (schedule_.paused_from && schedule_.paused_until) {
      for (const LocalTime time :
           occurrences_after(repeat, zone_.local(*schedule_.paused_from) - 1s, kMostExportedExceptions)) {
        if (zone_.instant(time) < *schedule_.paused_until) add_time(event, "EXDATE", zone_.instant(time));
      }
    }
    for (const MovedOccurrence& moved : schedule_.moved) {
      if (belongs(moved.from) && has(standing_occurrences(person_, item_, moved.to - 1s, 1), moved.to))
        add_time(add_event(uid_suffix, moved.to), "RECURRENCE-ID", moved.from);
    }
  }

  void add_listed_dates() {
    icalcomponent* event = nullptr;
    for (const Instant at : standing_occurrences(person_, item_, person_.now, kMostExportedDates)) {
      if (at > person_.now + kExportedAhead) break;
      if (event == nullptr) event = add_event("", at);
      add_time(event, "RDATE", at);
    }
  }

  const PersonContext& person_;
  const Item& item_;
  const Schedule& schedule_;
  const Zone zone_;
  icalcomponent* calendar_;
  std::optional<Instant> earliest_;
};

}  // namespace

ExportedPlans export_plans(Transaction& tx) {
  const PersonContext& person = tx.person;
  const Component calendar(icalcomponent_new(ICAL_VCALENDAR_COMPONENT));
  for (const char* line : {"VERSION:2.0", "PRODID:-//Kith//Plans//EN", "X-WR-CALNAME:Kith"})
    add_ics_line(calendar.get(), line);
  ExportedPlans exported;
  Instant earliest = person.now;
  std::map<std::string, Zone> zones;
  for (const Item& item : ledger_of(tx).live(std::numeric_limits<int>::max())) {
    const auto first = item.origin == Origin::request ? PlanWriter(person, item, calendar.get()).write() : std::nullopt;
    if (!first) continue;
    ++exported.plans;
    earliest = std::min(earliest, *first);
    const Zone zone = zone_of_plan(person, item);
    zones.emplace(zone.name(), zone);
  }
  for (const auto& zone : zones)
    add_zone_definition(calendar.get(), zone.second, earliest, person.now + kExportedAhead);
  const std::unique_ptr<char, decltype(&icalmemory_free_buffer)> text(icalcomponent_as_ical_string_r(calendar.get()),
                                                                      icalmemory_free_buffer);
  exported.ics = text.get();
  return exported;
}

}  // namespace kith::followup
