#pragma once

#include "tests/plans/support.h"

namespace kith::test {

inline std::string calendar_fixture(const std::string& name) { return KITH_SOURCE "/tests/calendar/fixtures/" + name; }

inline std::string calendar_of(const std::string& events) { return "BEGIN:VCALENDAR\n" + events + "END:VCALENDAR\n"; }
inline std::string event_of(const std::string& lines) { return "BEGIN:VEVENT\n" + lines + "\nEND:VEVENT\n"; }

/// Saves the text as a file and adds it. Gives the reply.
inline std::string add_calendar_text(Story& story, const std::string& text) {
  replace_file(story.folder.path / "my plans.ics", text);
  return story.command("/care calendar add " + (story.folder.path / "my plans.ics").string());
}

/// Each event of those days in 2027, as `01-05T15:00 01-05T16:00 Title`.
inline Strings events_in(Story& story, const std::string& first, const std::string& last) {
  const Json found =
      story.call("kith_calendar", {{"action", "events"}, {"from", "2027-" + first}, {"until", "2027-" + last}});
  Strings events;
  for (const Json& event : found["events"]) {
    events.push_back(event.value("start", "").substr(5, 11) + " " + event.value("end", "").substr(5, 11) + " " +
                     event.value("title", ""));
  }
  return events;
}

}  // namespace kith::test
