#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/runtime/transaction.h"

// The events of the calendars that a person has added, as the agenda, the agent and the brief see them. Other people
// may have written them, so they are only ever shown, and nothing is planned from them. `calendar/` reads them in.
namespace kith::followup {

/// All the times at which events with one title and place take place.
struct CalendarSeries {
  std::string title, place;
  bool whole_day = false;
  /// The times are local ones, which mean the same clock time wherever the person is. Otherwise they are in UTC.
  bool floating = false;
  /// Each start and end, in seconds since 1970.
  std::vector<std::pair<Seconds, Seconds>> times;
};
KITH_JSON(CalendarSeries, title, place, whole_day, floating, times)

/// By the calendar's id.
inline constexpr store::Document<std::map<std::string, std::vector<CalendarSeries>>> kCalendarEvents{
    "followup.calendar_events"};

struct CalendarEvent {
  std::string title, place;
  Instant start, end;
  bool whole_day = false;
};

/// The events that take up any part of the days, the earliest first. One that is in two calendars comes once.
std::vector<CalendarEvent> calendar_events(const PersonContext& person, LocalDay first, LocalDay last);
/// The same, without those that are already over.
std::vector<CalendarEvent> coming_calendar_events(const PersonContext& person, LocalDay first, LocalDay last);
/// Keeps the events whose title or place shares a term with the folded words.
void keep_events_about(std::vector<CalendarEvent>& events, std::string_view folded);

/// "Tue 5 Jan, 15:00–16:00", or the days of a whole-day event.
std::string calendar_event_time(const PersonContext& person, const CalendarEvent& event, Language language);
/// One event as the user reads it.
std::string calendar_line(const PersonContext& person, const CalendarEvent& event);

/// Shows the agent the events that the folded message asks about, if it asks about any.
void note_calendar_events(PersonContext& person, std::string_view folded);
std::vector<BriefLine> calendar_in_brief(const PersonContext& person, const BriefRequest& request);

}  // namespace kith::followup
