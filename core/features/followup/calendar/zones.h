#pragma once

#include <map>
#include <string>

#include "core/features/followup/calendar/expansion.h"

namespace kith::followup {

/// A zone that a calendar names: one of the system's, or else the offsets that the calendar itself gives for it.
class CalendarZone {
 public:
  CalendarZone() = default;
  explicit CalendarZone(Zone zone) : known_(std::move(zone)) {}

  /// An IANA name, also one behind a prefix as Thunderbird writes it.
  static std::optional<CalendarZone> from_iana_name(std::string_view name);
  static std::optional<CalendarZone> from_windows_name(std::string_view name);
  /// Reads a `VTIMEZONE`, with its changes of clocks up to `to`.
  static std::optional<CalendarZone> from_definition(icalcomponent* definition, LocalTime to, RuleExpander& expander);

  /// As `Zone::instant`.
  Instant instant(LocalTime time) const;
  LocalTime local(Instant at) const;

 private:
  Seconds offset(Instant at) const;

  Zone known_;
  /// The offset from each time on. If this is empty, `known_` is the zone.
  std::map<Instant, Seconds> offsets_;
};

}  // namespace kith::followup
