#include "tests/calendar/support.h"

namespace kith::test {
namespace {

std::string exported_ics(Story& story) {
  return story.call("kith_calendar", {{"action", "export"}, {"as_text", true}})["ics"];
}

TEST(CalendarExport, ASeriesIsReadBackAtTheTimesOfItsReminders) {
  for (const Json& plan :
       std::vector<Json>{{{"repeat", "FREQ=DAILY;INTERVAL=3;COUNT=15"}, {"times", {"08:00", "20:00"}}},
                         {{"repeat", "FREQ=WEEKLY;BYDAY=TU,SA"}, {"times", {"19:00"}}},
                         {{"repeat", "FREQ=MONTHLY;BYMONTHDAY=31"}, {"times", {"09:00"}}},
                         {{"repeat", "RSCALE=CHINESE;FREQ=MONTHLY;BYMONTHDAY=15"}, {"times", {"09:00"}}}}) {
    Story story, reader;
    for (Story* each : {&story, &reader}) each->call("kith_setup", {{"timezone", "America/Chicago"}});
    Json args = plan;
    args["text"] = "drops";
    const std::string id = add_plan(story, args);
    track(story, "skip", {{"id", id}});
    track(story, "move", {{"id", id}, {"when", "2027-01-06T11:30"}});
    // With a name that no system knows, the times rest on the zone's definition in the file.
    add_calendar_text(reader, replace_all(exported_ics(story), "America/Chicago", "Lakeside"));
    Strings read;
    for (const std::string& event : events_in(reader, "01-04", "04-02"))
      read.push_back(event.substr(0, 11).replace(5, 1, " "));
    EXPECT_GE(read.size(), 2U) << plan;
    EXPECT_EQ(read, times_until(story, "04-03 05:00")) << plan;
  }
}

TEST(CalendarExport, AnAppointmentHasItsAlarmsAndItsTextStaysText) {
  Story story;
  add_plan(
      story,
      {{"text", "vet; bring card, lead\nEND:VEVENT"}, {"when", "2027-01-14T15:00"}, {"leads", {"1h", "1d@20:00"}}});
  const std::string ics = exported_ics(story);
  for (const char* line : {"DTSTART;TZID=UTC:20270114T150000", "TRIGGER:-PT1H", "TRIGGER:-PT19H",
                           "DESCRIPTION:vet\\; bring card\\, lead\\nEND:VEVENT"})
    EXPECT_HAS(ics, "\r\n" + std::string(line) + "\r\n");
  EXPECT_HAS(story.command("/care calendar export"), "kith-plans.ics");
  EXPECT_EQ(story.file("kith-plans.ics"), ics);
  story.call("kith_data", {{"action", "forget"}, {"confirm", true}});
  EXPECT_EQ(story.file("kith-plans.ics"), "");
}

}  // namespace
}  // namespace kith::test
