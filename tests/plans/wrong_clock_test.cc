#include "tests/plans/support.h"

namespace kith::test {
namespace {

void add_daily_dose(Story& story) {
  story.call("kith_track", {{"action", "add"}, {"text", "the pills"}, {"repeat", "FREQ=DAILY"}, {"times", {"09:00"}}});
}

void fly_west_after_a_dose(Story& story) {
  story.call("kith_setup", {{"timezone", "Pacific/Auckland"}});
  add_daily_dose(story);
  ASSERT_EQ(story.until("01-04 21:00").size(), 1);
  story.call("kith_setup", {{"timezone", "America/Los_Angeles"}});
}

void set_clock_back(Story& story, const std::string& time) {
  story.host.reconcile(true);
  story.host.now = at(time);
  story.host.reconcile(true);
}

TEST(AClockSetBack, RepeatsNoDoseAfterAFlightWest) {
  Story story;
  ASSERT_NO_FATAL_FAILURE(fly_west_after_a_dose(story));
  story.until("01-05 00:00");
  set_clock_back(story, "01-04 21:30");
  EXPECT_TRUE(story.until("01-06 00:00").empty());
}

TEST(AClockSetBack, RepeatsNoDoseAfterAFlightWestAndALaterEdit) {
  Story story;
  ASSERT_NO_FATAL_FAILURE(fly_west_after_a_dose(story));
  story.until("01-05 14:00");
  story.command("/care pause 1");
  story.command("/care resume 1");
  set_clock_back(story, "01-04 21:30");
  EXPECT_TRUE(story.until("01-06 00:00").empty());
}

TEST(AClockSetBack, LeavesATripInForceUntilTheUserEndsIt) {
  Story story;
  story.call("kith_setup", {{"timezone", "UTC"}});
  story.call("kith_setup", {{"timezone", "Asia/Taipei"}, {"until", "2027-01-10"}});
  set_clock_back(story, "01-03 10:00");
  EXPECT_EQ(story.call("kith_setup")["settings"]["timezone"], "Asia/Taipei");
  story.call("kith_setup", {{"timezone", "America/Santiago"}});
  story.until("01-05 10:00");
  EXPECT_EQ(story.call("kith_setup")["settings"]["timezone"], "America/Santiago");
}

TEST(AClockSetBack, LeavesAPauseInForce) {
  Story story;
  add_daily_dose(story);
  story.until("01-07 10:00");
  story.command("/care pause 1 January 12");
  set_clock_back(story, "01-05 07:00");
  EXPECT_TRUE(story.until("01-12 00:00").empty());
  EXPECT_EQ(story.until("01-13 00:00").size(), 1);
}

TEST(AClockSetBack, LeavesAPauseInForceAfterAFlightWest) {
  Story story;
  story.call("kith_setup", {{"timezone", "UTC"}});
  add_daily_dose(story);
  story.until("01-07 10:00");
  story.command("/care pause 1 January 12");
  story.call("kith_setup", {{"timezone", "America/Santiago"}});
  set_clock_back(story, "01-05 07:00");
  EXPECT_TRUE(story.until("01-12 00:00").empty());
  EXPECT_EQ(story.until("01-13 00:00").size(), 1);
}

TEST(AClockSetBack, DoesNotMakeAMoveLookLikeACorrectionOfTheZone) {
  Story story;
  story.call("kith_setup", {{"timezone", "UTC"}});
  story.say("Remind me on 6 January at 6pm to return the parcel");
  set_clock_back(story, "01-03 10:00");
  story.call("kith_setup", {{"timezone", "Asia/Tokyo"}});
  EXPECT_HAS(story.until("01-08 00:00").at(0)["at"], "01-07T03:00");
}

TEST(AClockSetBack, RestoresAPauseThatHadEndedByTheWrongClock) {
  Story story;
  add_daily_dose(story);
  story.call("kith_track", {{"action", "pause"}, {"id", "kith_1"}, {"until", "2027-01-07"}});
  ASSERT_EQ(story.until("01-07 12:00").size(), 1);
  set_clock_back(story, "01-05 12:00");
  EXPECT_TRUE(story.until("01-07 00:00").empty());
  EXPECT_EQ(story.until("01-07 12:00").size(), 1);
}

TEST(AClockSetBack, LeavesOutEveryPauseThatItCrosses) {
  Story story;
  add_daily_dose(story);
  story.command("/care pause 1 January 7");
  ASSERT_EQ(story.until("01-07 12:00").size(), 1);
  story.command("/care pause 1");
  story.until("01-08 12:00");
  story.command("/care resume 1");
  ASSERT_EQ(story.until("01-09 12:00").size(), 1);
  set_clock_back(story, "01-05 12:00");
  EXPECT_EQ(times_until(story, "01-09 12:00"), (Strings{"01-07 09:00", "01-09 09:00"}));
}

TEST(AClockSetBack, LeavesAMovedOccurrenceAtItsNewTime) {
  Story story;
  add_daily_dose(story);
  track(story, "move", {{"id", "kith_1"}, {"when", "2027-01-06T15:00"}});
  ASSERT_EQ(story.until("01-08 12:00").size(), 4);
  set_clock_back(story, "01-05 12:00");
  EXPECT_EQ(times_until(story, "01-07 12:00"), (Strings{"01-06 15:00", "01-07 09:00"}));
}

TEST(AClockSetBack, LeavesOutAPauseThatALaterOneReplaced) {
  Story story;
  add_daily_dose(story);
  story.command("/care pause 1");
  story.until("01-07 12:00");
  track(story, "pause", {{"id", "kith_1"}, {"when", "2027-01-09"}, {"until", "2027-01-10"}});
  ASSERT_EQ(story.until("01-08 12:00").size(), 1);
  set_clock_back(story, "01-05 12:00");
  EXPECT_EQ(times_until(story, "01-10 12:00"), (Strings{"01-08 09:00", "01-10 09:00"}));
}

}  // namespace
}  // namespace kith::test
