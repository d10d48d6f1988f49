#include "tests/plans/support.h"

namespace kith::test {
namespace {

const Json kPills{{"text", "take the iron tablet"}, {"repeat", "FREQ=DAILY"}, {"times", {"08:00"}}};

/// A host on which the first delivery after `meanwhile` is set runs it and then fails.
Ways failing_once_after(std::function<void()>& meanwhile) {
  return {.deliver = [&](const Json& /*message*/) {
    if (!meanwhile) return "delivered";
    std::exchange(meanwhile, nullptr)();
    return "failed";
  }};
}

TEST(Repeats, ACourseSendsEveryDoseAndEnds) {
  Story story;
  const Json added =
      track(story, "add", {{"text", "ear drops"}, {"repeat", "FREQ=DAILY;COUNT=4"}, {"times", {"20:00", "08:00"}}});
  EXPECT_EQ(added["next"].size(), 4U);
  EXPECT_HAS(added["summary"], "ends Wed 2027-01-06");
  EXPECT_EQ(story.message_jobs().size(), 1U);
  EXPECT_EQ(times_until(story, "01-20 00:00"), (Strings{"01-04 20:00", "01-05 08:00", "01-05 20:00", "01-06 08:00"}));
}

TEST(Repeats, KeepTheirClockTimeWhenTheClocksChange) {
  Story story;
  story.call("kith_setup", {{"timezone", "Europe/Berlin"}});
  add_plan(story, {{"text", "feed the starter"}, {"repeat", "FREQ=DAILY;COUNT=3"}, {"when", "2027-03-27T02:30"}});
  EXPECT_EQ(times_until(story, "04-05 00:00"), (Strings{"03-27 02:30", "03-28 03:30", "03-29 02:30"}));
  add_plan(story, {{"text", "feed the starter"}, {"repeat", "FREQ=DAILY;COUNT=3"}, {"when", "2027-10-30T02:30"}});
  EXPECT_EQ(times_until(story, "11-05 00:00"), (Strings{"10-30 02:30", "10-31 02:30", "11-01 02:30"}));
}

TEST(Repeats, KeepTheSpokenTimeIfAskedForJustBeforeTheClocksSkipIt) {
  for (const char* asked_at : {"03-25 12:00", "03-26 12:00", "03-27 12:00"}) {
    Story story;
    story.call("kith_setup", {{"timezone", "Europe/Berlin"}});
    story.until(asked_at);
    story.say("Remind me every day at 2:30am to feed the starter");
    EXPECT_EQ(times_until(story, "03-30 12:00").back(), "03-30 02:30") << asked_at;
  }
}

TEST(Repeats, ComeAgainOnlyAfterTheClockIsSetFarBack) {
  Story story;
  add_plan(story, kPills);
  story.say("hello");
  EXPECT_EQ(times_until(story, "01-05 08:10"), Strings{"01-05 08:00"});
  story.host.restart(at("01-05 07:30"));
  story.say("hello again");
  EXPECT_EQ(times_until(story, "01-08 09:00"), (Strings{"01-06 08:00", "01-07 08:00", "01-08 08:00"}));
  story.host.restart(at("01-05 09:00"));
  story.say("hello once more");
  EXPECT_EQ(times_until(story, "01-06 09:00"), Strings{"01-06 08:00"});
}

TEST(Plans, DoneClosesTheOneThatItNamesAndNotItsLikeFromTheLastTurn) {
  Story story;
  const Json named = story.say("Remind me on Friday at 2pm to book a table at Luigi's")["hook"]["id"];
  story.say("Remind me on Saturday at 2pm to book a table at Nando's");
  EXPECT_EQ(story.say("Booked the table at Luigi's")["closed"], Json::array({named}));
}

TEST(Plans, AreNotWordedCheerfullyInAHardSpell) {
  Story story({.model = [](const Json& /*request*/) { return "Time to take the iron tablet, yay!"; }});
  add_plan(story, kPills);
  EXPECT_HAS(story.until("01-05 09:00").at(0)["text"], "yay");
  story.call("kith_mood", {{"level", "grief"}});
  EXPECT_EQ(story.until("01-06 09:00").at(0)["text"], "Reminder: take the iron tablet");
}

TEST(Repeats, CountInHours) {
  Story story;
  add_plan(story, {{"text", "stretch"}, {"repeat", "FREQ=HOURLY;INTERVAL=2;UNTIL=20270104T150000"}, {"when", "11:00"}});
  EXPECT_EQ(times_until(story, "01-07 00:00"), (Strings{"01-04 11:00", "01-04 13:00", "01-04 15:00"}));
}

TEST(Repeats, DoneClosesOneOccurrenceAndIsOnRecord) {
  Story story;
  const std::string id =
      add_plan(story, {{"text", "take the iron tablet"}, {"repeat", "FREQ=DAILY"}, {"times", {"08:00", "20:00"}}});
  story.until("01-05 15:00");
  EXPECT_HAS(story.context_of("did I take my iron tablet today?"), "Tue 5 Jan, 08:00 not confirmed");
  track(story, "close", {{"id", id}});
  EXPECT_EQ(track(story, "close", {{"id", id}})["already_set"], true);
  EXPECT_HAS(story.context_of("did I take it this morning?"), "Tue 5 Jan, 08:00 done");
  EXPECT_EQ(times_until(story, "01-06 09:00"), (Strings{"01-05 20:00", "01-06 08:00"}));
}

TEST(Repeats, DoneJustAheadSavesTheReminder) {
  Story story;
  const std::string id = add_plan(story, kPills);
  story.until("01-06 07:30");
  story.command("/care done " + id);
  EXPECT_EQ(times_until(story, "01-07 09:00"), Strings{"01-07 08:00"});
}

TEST(Repeats, AreSkippedMovedPausedAndResumed) {
  Story story;
  const std::string id = add_plan(story, kPills);
  track(story, "skip", {{"id", id}, {"on", "2027-01-06"}});
  track(story, "move", {{"id", id}, {"when", "2027-01-07T10:15"}});
  track(story, "pause", {{"id", id}, {"when", "2027-01-08"}, {"until", "2027-01-11"}});
  EXPECT_EQ(times_until(story, "01-11 12:00"), (Strings{"01-05 08:00", "01-07 10:15", "01-11 08:00"}));
  EXPECT_HAS(story.command("/care pause"), "paused until you resume");
  EXPECT_EQ(times_until(story, "03-01 12:00"), Strings{});
  story.command("/care resume");
  EXPECT_EQ(times_until(story, "03-02 12:00"), Strings{"03-02 08:00"});
  story.command("/care pause 1 until Friday");
  EXPECT_EQ(times_until(story, "03-05 12:00"), Strings{"03-05 08:00"});
}

TEST(Repeats, ASnoozeLeavesTheSeriesAlone) {
  Story story;
  add_plan(story, kPills);
  story.until("01-05 08:05");
  EXPECT_HAS(story.command("/care snooze"), "09:05");
  EXPECT_EQ(times_until(story, "01-06 12:00"), (Strings{"01-05 09:05", "01-06 08:00"}));
}

TEST(Repeats, AChangeFromNextWeekLeavesThisWeek) {
  Story story;
  const std::string id = add_plan(story, {{"text", "bins"}, {"repeat", "FREQ=WEEKLY;BYDAY=TU"}, {"times", {"19:00"}}});
  track(story, "move", {{"id", id}, {"repeat", "FREQ=WEEKLY;BYDAY=TH"}, {"when", "2027-01-14"}});
  EXPECT_EQ(times_until(story, "01-22 00:00"), (Strings{"01-05 19:00", "01-14 19:00", "01-21 19:00"}));
  track(story, "move", {{"id", id}, {"scope", "series"}, {"when", "18:30"}});
  EXPECT_EQ(times_until(story, "01-30 00:00"), Strings{"01-28 18:30"});
}

TEST(Repeats, OneMessageCoversDowntime) {
  Story story;
  const std::string id = add_plan(story, kPills);
  story.host.restart(at("01-08 12:00"));
  const Sent sent = story.until("01-08 23:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(sent[0]["text"], "4 reminders");
  EXPECT_EQ(track(story, "show", {{"id", id}})["item"]["record"][0]["outcome"], "missed");
  EXPECT_EQ(times_until(story, "01-09 12:00"), Strings{"01-09 08:00"});
}

TEST(Repeats, AFailedDeliveryIsTriedAgain) {
  int tries = 0;
  Story story({.deliver = [&](const Json&) { return ++tries == 1 ? "failed" : "delivered"; }});
  add_plan(story, kPills);
  EXPECT_EQ(times_until(story, "01-06 12:00"), (Strings{"01-05 08:02", "01-06 08:00"}));
}

TEST(Repeats, FollowThePersonUnlessTiedToAZone) {
  Story story;
  story.call("kith_setup", {{"timezone", "Europe/London"}});
  add_plan(story, kPills);
  add_plan(story, {{"text", "ring home"}, {"repeat", "FREQ=DAILY"}, {"times", {"18:00"}}, {"zone", "Europe/London"}});
  story.until("01-05 09:00");
  story.call("kith_setup", {{"timezone", "America/New_York"}});
  // The tablet of the 5th was taken in London, and does not come again at 08:00 in New York.
  EXPECT_EQ(times_until(story, "01-06 14:00"), (Strings{"01-05 13:00", "01-06 08:00"}));
}

TEST(Repeats, StayPausedOnAJourneyEast) {
  Story story;
  story.call("kith_setup", {{"timezone", "America/New_York"}});
  const std::string id = add_plan(story, kPills);
  track(story, "pause", {{"id", id}, {"until", "2027-01-08"}});
  story.until("01-06 12:00");
  // By London's clock, the tablet of the 4th was due before the pause began.
  story.call("kith_setup", {{"timezone", "Europe/London"}});
  EXPECT_EQ(times_until(story, "01-08 12:00"), Strings{"01-08 08:00"});
}

TEST(Repeats, AreNotSnoozedByWordsAboutAnotherDay) {
  Story story;
  add_plan(story, {{"text", "吃铁片"}, {"repeat", "FREQ=DAILY"}, {"times", {"14:00"}}});
  story.until("01-04 20:00");
  EXPECT_EQ(story.say("把1月7日那一次铁片的提醒改到上午10点")["handed_over"], true);
  EXPECT_EQ(times_until(story, "01-05 20:00"), Strings{"01-05 14:00"});
}

TEST(Repeats, KeepTheMinutesOfSeveralChineseTimes) {
  Story story;
  story.say("每天上午11点45分和晚上8点半提醒我吃铁片");
  EXPECT_EQ(times_until(story, "01-05 00:00"), (Strings{"01-04 11:45", "01-04 20:30"}));
}

TEST(Appointments, MoveWhenTheNewTimeIsInTheNextClause) {
  Story story;
  add_plan(story, {{"text", "the flat viewing"}, {"when", "2027-01-07T15:00Z"}, {"leads", {"1h"}}});
  story.say("The viewing appointment has been moved, it is now on January 8 at 5pm");
  EXPECT_EQ(times_until(story, "01-09 00:00"), Strings{"01-08 16:00"});
}

TEST(Nagging, GoesOnUntilDone) {
  Story story;
  const std::string id = add_plan(story, {{"text", "post the form"}, {"when", "14:00"}, {"nag_minutes", 45}});
  EXPECT_EQ(times_until(story, "01-04 15:40"), (Strings{"01-04 14:00", "01-04 14:45", "01-04 15:30"}));
  track(story, "close", {{"id", id}});
  EXPECT_EQ(times_until(story, "01-09 00:00"), Strings{});
}

TEST(Nagging, RestsOvernightAndHasABound) {
  Story story;
  add_plan(story, {{"text", "post the form"}, {"when", "19:00"}, {"nag_minutes", 60}});
  const Strings times = times_until(story, "01-09 00:00");
  EXPECT_EQ(times.size(), 21U);
  for (const std::string& time : times) EXPECT_GE(time.substr(6), "07:00");
  EXPECT_HAS(story.context_of("what's overdue?"), "post the form");
}

TEST(Nagging, WaitsForTheMorningAfterAGoodNight) {
  Story story;
  add_plan(story, {{"text", "post the form"}, {"when", "21:00"}, {"nag_minutes", 30}});
  EXPECT_EQ(times_until(story, "01-04 21:40"), (Strings{"01-04 21:00", "01-04 21:30"}));
  story.say("good night, I'm off to bed");
  EXPECT_EQ(times_until(story, "01-05 06:59"), Strings{});
  EXPECT_FALSE(times_until(story, "01-05 09:00").empty());
}

TEST(Nagging, GoesOnInTheNightOnlyIfItWasSetForTheNight) {
  Story late;
  add_plan(late, {{"text", "post the form"}, {"when", "22:50"}, {"nag_minutes", 30}});
  late.host.restart(at("01-04 23:10"));
  EXPECT_EQ(times_until(late, "01-05 07:10"), (Strings{"01-04 23:10", "01-05 07:00"}));

  Story night;
  add_plan(night, {{"text", "post the form"}, {"when", "23:10"}, {"nag_minutes", 30}});
  EXPECT_EQ(times_until(night, "01-05 06:00"), (Strings{"01-04 23:10", "01-04 23:40", "01-05 00:10", "01-05 00:40"}));
}

TEST(Nagging, ThatIsTurnedOnJustBeforeTheNightBeginsInTheMorning) {
  Story story;
  const std::string id = add_plan(story, {{"text", "post the form"}, {"when", "22:30"}});
  EXPECT_EQ(times_until(story, "01-04 22:50"), Strings{"01-04 22:30"});
  track(story, "move", {{"id", id}, {"nag_minutes", 30}});
  EXPECT_EQ(times_until(story, "01-05 07:10"), Strings{"01-05 07:00"});
}

TEST(Nagging, WaitsForTheMorningIfDoneIsTakenBackJustBeforeTheNight) {
  Story story;
  const std::string id =
      add_plan(story, {{"text", "eye drops"}, {"repeat", "FREQ=DAILY"}, {"times", {"22:30"}}, {"nag_minutes", 30}});
  EXPECT_EQ(times_until(story, "01-04 22:50"), Strings{"01-04 22:30"});
  track(story, "close", {{"id", id}});
  track(story, "reopen", {{"id", id}});
  EXPECT_EQ(times_until(story, "01-05 07:10"), Strings{"01-05 07:00"});
}

TEST(Nagging, DoesNotRetryInANightThatBeganDuringTheFailedDelivery) {
  std::function<void()> meanwhile;
  Story story(failing_once_after(meanwhile));
  add_plan(story, {{"text", "post the form"}, {"when", "20:30"}, {"nag_minutes", 30}});
  EXPECT_EQ(times_until(story, "01-04 20:40"), Strings{"01-04 20:30"});
  meanwhile = [&] { story.host.client().call("kith_setup", {{"quiet_hours_start", "20:45"}}, Json::object()); };
  EXPECT_EQ(times_until(story, "01-05 06:59"), Strings{});
  EXPECT_FALSE(times_until(story, "01-05 09:00").empty());
}

TEST(Repeats, SendNoDoseTwiceWhenResumedAfterAFlightWest) {
  Story story;
  story.call("kith_setup", {{"timezone", "Asia/Tokyo"}});
  const std::string id = add_plan(story, {{"text", "eye drops"}, {"repeat", "FREQ=DAILY"}, {"times", {"21:00"}}});
  EXPECT_EQ(times_until(story, "01-04 13:00"), Strings{"01-04 21:00"});
  story.call("kith_setup", {{"timezone", "UTC"}});
  track(story, "pause", {{"id", id}});
  track(story, "reopen", {{"id", id}});
  EXPECT_EQ(times_until(story, "01-06 00:00"), Strings{"01-05 21:00"});
}

TEST(Repeats, KeepASkipThroughAZoneWhoseClocksSkipThatTime) {
  // On 28 March the clocks of Lisbon go from 01:00 to 02:00.
  Story story;
  story.call("kith_setup", {{"timezone", "UTC"}});
  story.until("03-26 10:00");
  add_plan(story, {{"text", "eye drops"}, {"repeat", "FREQ=DAILY"}, {"times", {"01:45"}}});
  story.command("/care skip 1 March 28");
  story.call("kith_setup", {{"timezone", "Europe/Lisbon"}});
  EXPECT_EQ(times_until(story, "03-27 12:00"), Strings{"03-27 01:45"});
  story.call("kith_setup", {{"timezone", "America/New_York"}});
  EXPECT_EQ(times_until(story, "03-29 12:00"), Strings{"03-29 01:45"});
}

TEST(Repeats, SendAFailedDoseOnceIfTheZoneChangedDuringItsDelivery) {
  std::function<void()> meanwhile;
  Story story(failing_once_after(meanwhile));
  story.call("kith_setup", {{"timezone", "Asia/Tokyo"}});
  add_plan(story, {{"text", "eye drops"}, {"repeat", "FREQ=DAILY"}, {"times", {"21:00"}}});
  meanwhile = [&] { story.host.client().call("kith_setup", {{"timezone", "UTC"}}, Json::object()); };
  EXPECT_EQ(times_until(story, "01-05 12:00"), Strings{"01-04 21:00"});
}

TEST(Repeats, AMissedOccurrenceDoesNotHoldTheNextUntilMorning) {
  for (const auto& [back_at, comes_at] : {std::pair{"01-05 01:00", "01-05 05:00"}, {"01-05 05:20", "01-05 05:20"}}) {
    Story story;
    add_plan(story, {{"text", "eye drops"}, {"repeat", "FREQ=DAILY"}, {"times", {"05:00", "21:00"}}});
    story.host.restart(at(back_at));
    EXPECT_EQ(times_until(story, "01-05 20:00"), Strings{comes_at});
  }
}

TEST(Repeats, TheListSaysWhenAMissedOccurrenceReallyComes) {
  Story story;
  add_plan(story, {{"text", "eye drops"}, {"repeat", "FREQ=DAILY"}, {"times", {"05:00", "21:00"}}});
  story.host.restart(at("01-05 01:00"));
  EXPECT_HAS(story.command("/care list"), "until Tue 5 Jan, 05:00");
}

TEST(Appointments, LeadTimesMoveWithThem) {
  Story story;
  const std::string id =
      add_plan(story, {{"text", "optician"}, {"when", "2027-01-14T15:00"}, {"leads", {"1w", "1d@20:00", "2h"}}});
  const Sent first = story.until("01-08 00:00");
  ASSERT_EQ(first.size(), 1U);
  EXPECT_HAS(first[0]["text"], "optician (Thu 14 Jan, 15:00)");
  track(story, "move", {{"id", id}, {"when", "2027-01-12"}});
  EXPECT_EQ(times_until(story, "01-30 00:00"), (Strings{"01-11 20:00", "01-12 13:00"}));
}

TEST(Appointments, AreRemindedOfEvenIfEveryLeadHasPassed) {
  Story story;
  add_plan(story, {{"text", "optician"}, {"when", "2027-01-04T16:00"}, {"leads", {"1d"}}});
  EXPECT_EQ(times_until(story, "01-09 00:00"), Strings{"01-04 15:00"});
}

TEST(Appointments, MayRepeat) {
  Story story;
  add_plan(
      story,
      {{"text", "choir"}, {"repeat", "FREQ=WEEKLY;BYDAY=WE"}, {"times", {"18:00"}}, {"leads", {"1d@20:00", "30m"}}});
  EXPECT_EQ(times_until(story, "01-13 00:00"), (Strings{"01-05 20:00", "01-06 17:30", "01-12 20:00"}));
}

TEST(Plans, BadDetailsAreRefusedAndNothingIsKept) {
  Story story;
  const auto refusal = [&](Json args) {
    args.update({{"action", "add"}, {"text", "water the fern"}});
    return story.refusal("kith_track", args);
  };
  EXPECT_HAS(refusal({{"when", "2027-02-30T09:00"}}), "not in the calendar");
  EXPECT_HAS(refusal({{"when", "2027-01-03T09:00"}}), "passed");
  EXPECT_HAS(refusal({{"when", "2027-02-01"}, {"leads", {"soon"}}}), "lead time");
  EXPECT_HAS(refusal({{"leads", {"1d"}}}), "appointment");
  EXPECT_HAS(refusal({{"repeat", "FREQ=DAILY"}, {"times", {"25:00"}}}), "clock time");
  EXPECT_HAS(refusal({{"when", "12:00"}, {"nag_minutes", 1}}), "5 minutes");
  EXPECT_EQ(track(story, "list")["items"].size(), 0U);
}

TEST(Plans, EveryChangeCanBeUndone) {
  const std::vector<std::pair<std::string, Json>> changes{
      {"skip", Json::object()},      {"pause", Json::object()},        {"drop", Json::object()},
      {"move", {{"when", "09:30"}}}, {"move", {{"times", {"06:00"}}}}, {"move", {{"repeat", "none"}}},
      {"move", {{"leads", {"1h"}}}}};
  for (auto [action, args] : changes) {
    Story story;
    args["id"] = add_plan(story, kPills);
    track(story, action, args);
    story.command("/care undo");
    EXPECT_EQ(times_until(story, "01-06 12:00"), (Strings{"01-05 08:00", "01-06 08:00"})) << action << args;
  }
}

TEST(Plans, AClosedOneIsReopenedAtItsTime) {
  Story story;
  const std::string id = add_plan(story, {{"text", "post the form"}, {"when", "2027-01-06T14:00"}});
  track(story, "close", {{"id", id}});
  EXPECT_HAS(story.command("/care why"), "your own command");
  story.command("/care reopen");
  EXPECT_EQ(times_until(story, "01-09 00:00"), Strings{"01-06 14:00"});
}

TEST(Plans, OnlyAClosingThatStandsLeavesANote) {
  Story story;
  const std::string kept = add_plan(story, {{"text", "post the form"}, {"when", "2027-02-06T14:00"}});
  const std::string undone = add_plan(story, {{"text", "renew the permit"}, {"when", "2027-02-06T15:00"}});
  for (const std::string& id : {kept, undone}) track(story, "close", {{"id", id}});
  track(story, "undo");
  story.until("01-06 10:00");
  story.say("hello");
  const std::string notes = dump(story.call("kith_recall", {{"query", "post form renew permit"}}));
  EXPECT_HAS(notes, "post the form ✓ (2027-01-04)");
  EXPECT_LACKS(notes, "permit ✓");
}

TEST(Agenda, IsInTheContextWhenAskedForAndNotInSmallTalk) {
  Story story;
  add_plan(story, {{"text", "return the drill"}, {"when", "11:00"}});
  add_plan(story, {{"text", "optician"}, {"when", "2027-01-14T15:00"}, {"leads", {"2h"}}});
  story.until("01-10 12:00");
  for (const char* question :
       {"what have I got on this week?", "anything coming up?", "这周还有什么安排", "我下禮拜有哪些事"}) {
    const std::string context = story.context_of(question);
    EXPECT_HAS(context, "kith_1 «return the drill»") << question;
    EXPECT_HAS(context, "kith_2 «optician»") << question;
  }
  EXPECT_EQ(story.context_of("what a lovely sunset"), "");
  EXPECT_HAS(story.command("/care agenda"), "Not marked done since Mon 4 Jan, 11:00: return the drill");
}

TEST(Agenda, TheDigestComesOnDaysWithPlans) {
  Story story;
  add_plan(story, {{"text", "optician"}, {"when", "2027-01-07T15:00"}, {"leads", {"2h"}}});
  EXPECT_HAS(story.command("/care digest 07:30"), "07:30");
  const Sent sent = story.until("01-07 09:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(sent[0]["text"], "Thu 7 Jan, 15:00: optician");
  story.command("/care digest off");
  add_plan(story, {{"text", "bins"}, {"when", "2027-01-08T19:00"}});
  EXPECT_EQ(times_until(story, "01-09 00:00"), (Strings{"01-07 13:00", "01-08 19:00"}));
}

}  // namespace
}  // namespace kith::test
