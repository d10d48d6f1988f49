#include "core/features/followup/calendar/zones.h"

#include "core/base/resources.h"
#include "core/base/strings.h"

namespace kith::followup {
namespace {

constexpr size_t kLongestZoneName = 100;

}  // namespace

std::optional<CalendarZone> CalendarZone::from_iana_name(std::string_view name) {
  while (name.size() <= kLongestZoneName) {
    if (const auto zone = Zone::parse(name)) return CalendarZone(*zone);
    if (!contains(name, "/")) break;
    name.remove_prefix(name.find('/') + 1);
  }
  return std::nullopt;
}

std::optional<CalendarZone> CalendarZone::from_windows_name(std::string_view name) {
  for (const std::string_view line : lines_of(resource("data/windows-zones.txt"))) {
    const auto sides = split(line, '=');
    if (sides.size() == 2 && trim(sides[0]) == name) return from_iana_name(trim(sides[1]));
  }
  return std::nullopt;
}

std::optional<CalendarZone> CalendarZone::from_definition(icalcomponent* definition, LocalTime to,
                                                          RuleExpander& expander) {
  CalendarZone zone;
  for (auto* part = icalcomponent_get_first_component(definition, ICAL_ANY_COMPONENT); part != nullptr;
       part = icalcomponent_get_next_component(definition, ICAL_ANY_COMPONENT)) {
    auto* starts = icalcomponent_get_first_property(part, ICAL_DTSTART_PROPERTY);
    auto* offset_from = icalcomponent_get_first_property(part, ICAL_TZOFFSETFROM_PROPERTY);
    auto* offset_to = icalcomponent_get_first_property(part, ICAL_TZOFFSETTO_PROPERTY);
    const auto start = starts != nullptr ? written_time(icalproperty_get_dtstart(starts)) : std::nullopt;
    if (!start || offset_from == nullptr || offset_to == nullptr) return std::nullopt;
    const Seconds before(icalproperty_get_tzoffsetfrom(offset_from));
    std::vector<LocalTime> changes{*start};
    for (auto* date : properties_of(part, ICAL_RDATE_PROPERTY))
      changes.push_back(written_time(icalproperty_get_rdate(date).time).value_or(*start));
    for (auto* rule : properties_of(part, ICAL_RRULE_PROPERTY)) {
      const auto times = expander.expand(rule, *start, *start, to,
                                         [&](Instant at) { return LocalTime(at.time_since_epoch() + before); });
      if (!times) return std::nullopt;
      changes.insert(changes.end(), times->begin(), times->end());
    }
    for (const LocalTime change : changes)
      zone.offsets_[Instant(change.time_since_epoch() - before)] = Seconds(icalproperty_get_tzoffsetto(offset_to));
  }
  return zone.offsets_.empty() ? std::nullopt : std::optional(zone);
}

Seconds CalendarZone::offset(Instant at) const {
  if (offsets_.empty()) return known_.offset(at);
  const auto next = offsets_.upper_bound(at);
  return (next == offsets_.begin() ? next : std::prev(next))->second;
}

Instant CalendarZone::instant(LocalTime time) const {
  if (offsets_.empty()) return known_.instant(time);
  const Instant as_utc(time.time_since_epoch());
  const Instant by_old_offset = as_utc - offset(as_utc - Days(1));
  const Instant by_new_offset = as_utc - offset(as_utc + Days(1));
  return local(by_old_offset) != time && local(by_new_offset) == time ? by_new_offset : by_old_offset;
}

LocalTime CalendarZone::local(Instant at) const { return LocalTime(at.time_since_epoch() + offset(at)); }

}  // namespace kith::followup
