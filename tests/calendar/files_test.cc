#include "tests/calendar/support.h"

namespace kith::test {
namespace {

TEST(CalendarFiles, GoogleKeepsItsExceptionsAndItsClockTimeWhenTheClocksChange) {
  Story story;
  EXPECT_HAS(story.command("/care calendar add " + calendar_fixture("google.ics")), "Family");
  EXPECT_EQ(
      events_in(story, "01-04", "01-31"),
      (Strings{"01-05T23:00 01-06T00:00 Choir",
               "01-06T14:30 01-06T15:15 Dentist; check-up and a long talk about whether the wisdom tooth has to go",
               "01-08 01-10 Ski trip", "01-21T00:00 01-21T01:30 Choir (moved)"}));
  EXPECT_EQ(events_in(story, "01-10", "01-11"), Strings{"01-08 01-10 Ski trip"});
  EXPECT_EQ(events_in(story, "01-11", "01-11"), Strings{});
  EXPECT_EQ(events_in(story, "03-08", "12-31"),
            (Strings{"03-09T23:00 03-10T00:00 Choir", "03-16T22:00 03-16T23:00 Choir"}));
}

TEST(CalendarFiles, AppleHasBirthdaysCountsAndLunarDates) {
  Story story;
  story.command("/care calendar add " + calendar_fixture("apple.ics"));
  EXPECT_EQ(events_in(story, "01-01", "12-31"), (Strings{"01-05T12:00 01-05T12:45 游泳課", "01-07 01-07 媽媽生日",
                                                         "01-11T12:00 01-11T12:45 游泳課", "02-06 02-06 春節"}));
  story.call("kith_setup", {{"timezone", "America/Los_Angeles"}});
  EXPECT_EQ(events_in(story, "01-05", "01-07"), (Strings{"01-05T04:00 01-05T04:45 游泳課", "01-07 01-07 媽媽生日"}));
}

TEST(CalendarFiles, OutlookHasZonesOfItsOwn) {
  Story story;
  story.command("/care calendar add " + calendar_fixture("outlook.ics"));
  EXPECT_EQ(events_in(story, "01-01", "12-31"),
            (Strings{"01-05T23:00 01-06T13:00 Night flight", "01-08 01-08 Office closed",
                     "01-29T09:00 01-29T10:00 Month-end review", "02-26T09:00 02-26T10:00 Month-end review",
                     "03-31T08:00 03-31T09:00 Month-end review"}));
}

TEST(CalendarFiles, AFoldMayLieInsideACharacter) {
  Story story;
  add_calendar_text(story, calendar_of(event_of("dtstart:20270105T090000\nsummary:caf\xC3\r\n \xA9")));
  EXPECT_EQ(events_in(story, "01-05", "01-05"), Strings{"01-05T09:00 01-05T09:00 café"});
}

TEST(CalendarFiles, ABadFileIsRefusedWithItsCause) {
  Story story;
  const std::string event = event_of("DTSTART:20270105T090000Z\nSUMMARY:Lunch");
  EXPECT_HAS(add_calendar_text(story, "<html>Sign in</html>"), "not an iCalendar");
  EXPECT_HAS(add_calendar_text(story, "BEGIN:VCALENDAR\n" + event), "cut off");
  EXPECT_HAS(add_calendar_text(story, calendar_of(event_of("SUMMARY:caf\xE9"))), "UTF-8");
  EXPECT_HAS(add_calendar_text(story, std::string(11 << 20, 'x')), "10 MiB");
  EXPECT_HAS(add_calendar_text(story, std::string(9 << 20, '\n')), "too many");
  std::string nested;
  for (int i = 0; i < 100'000; ++i) nested += "BEGIN:VEVENT\n";
  EXPECT_HAS(add_calendar_text(story, calendar_of(nested)), "damaged");
  EXPECT_HAS(story.command("/care calendar add " + (story.folder.path / "none.ics").string()), "no such file");
  EXPECT_HAS(story.command("/care calendar add " + story.folder.path.string()), "not a file");
  EXPECT_HAS(story.command("/care calendar"), "No calendar");
}

TEST(CalendarFiles, WhatCannotBePlacedIsCountedAndTheRestIsRead) {
  Story story;
  std::string events = event_of("DTSTART:20270105T090000Z\nSUMMARY:Lunch");
  for (const char* lines : {"DTSTART;TZID=Mars/Olympus:20270105T090000", "DTSTART:20270230T090000Z", "SUMMARY:No time",
                            "DTSTART:20270105T090000Z\nRRULE:FREQ=SECONDLY", "DTSTART:20270105T090000Z\nRRULE:often",
                            "DTSTART:20270105T090000Z\nRRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"})
    events += event_of(lines);
  EXPECT_HAS(add_calendar_text(story, calendar_of(events)), "cannot be read: 6");
  EXPECT_EQ(events_in(story, "01-01", "12-31"), Strings{"01-05T09:00 01-05T09:00 Lunch"});
}

TEST(CalendarFiles, EndlessRulesAreRefused) {
  for (const std::string rule :
       {"FREQ=DAILY", "FREQ=DAILY;COUNT=5;BYMONTH=2;BYMONTHDAY=30", "FREQ=MONTHLY;BYMONTH=2;BYMONTHDAY=30"}) {
    Story story;
    std::string events;
    for (int i = 0; i < 5000; ++i) events += event_of("DTSTART:16010101T090000Z\nRRULE:" + rule);
    EXPECT_HAS(add_calendar_text(story, calendar_of(events)), "too many events or repeats") << rule;
  }
}

}  // namespace
}  // namespace kith::test
