#pragma once

#include "core/features/followup/calendar/ics_reader.h"
#include "core/runtime/runtime.h"

// The calendars that a person has added: keeping them, reading them again in the background, and forgetting them.
namespace kith::followup {

struct Calendar {
  int number = 0;
  std::string name;
  /// It is never shown, logged or journaled.
  std::string source;
  /// When it was last read, and when it is next.
  std::optional<Instant> read_at;
  Instant refresh_at;
  /// The wording entry for why the last attempt failed, or empty. The events of the reading before it still stand.
  std::string problem;
  size_t events = 0;
  size_t left_out = 0;
  /// Digests of the events that the user asked to forget, so that the next reading does not bring them back.
  Strings forgotten;

  std::string id() const { return "calendar_" + std::to_string(number); }
};
KITH_JSON(Calendar, number, name, source, read_at, refresh_at, problem, events, left_out, forgotten)

inline constexpr store::Document<std::vector<Calendar>> kCalendars{"followup.calendars"};

/// Adds a calendar, or reads again the one with this source. Only its name is journaled.
struct AddCalendar {
  static constexpr std::string_view kType = "calendar_add";
  std::string name;
  std::string source;
  /// What `read_calendar_source` gave. A server that did not answer is tried again in the background.
  Result<CalendarContents> contents;
};
KITH_JSON(AddCalendar, name)

struct RemoveCalendar {
  static constexpr std::string_view kType = "calendar_remove";
  /// Its name, number or id.
  std::string name;
};
KITH_JSON(RemoveCalendar, name)

/// One line with the calendar's name and how it stands.
std::string describe_calendar(const PersonContext& person, const Calendar& calendar);

void register_calendar_store(Registry& registry);

}  // namespace kith::followup
