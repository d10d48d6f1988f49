#include "tests/reading/support.h"

namespace kith::test {
namespace {

Json setting_of(Story& story, const char* key) { return story.call("kith_setup")["settings"][key]; }

TEST(Trip, MovesNoReminderByEndingJustAfterTheRequest) {
  Story story;
  story.call("kith_setup", {{"timezone", "Europe/London"}});
  story.say("I'm on Tokyo time until Thursday");
  story.until("01-07 14:55");
  story.say("Remind me on Saturday at 9pm to call the airline");
  const Sent sent = story.until("01-11 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["at"], "01-09T12:00");
}

TEST(Trip, EndsByItselfEvenAfterARestart) {
  for (const char* text : {"I'm on Tokyo time until Thursday", "landed in Osaka, staying through thursday",
                           "我在东京出差，周四回", "我人在日本，待到禮拜四"}) {
    Story story;
    story.call("kith_setup", {{"timezone", "Europe/London"}});
    EXPECT_HAS(story.context_of(text), "Asia/Tokyo") << text;
    EXPECT_HAS(story.command("/care status"), "23:59") << text;
    EXPECT_HAS(story.file("USER.md"), "Europe/London");
    story.host.restart(at("01-07 14:50"));
    EXPECT_EQ(setting_of(story, "timezone"), "Asia/Tokyo") << text;
    story.until("01-07 15:10");
    EXPECT_EQ(setting_of(story, "timezone"), "Europe/London") << text;
    EXPECT_LACKS(story.command("/care status"), "Asia/Tokyo");
  }
}

TEST(Trip, PlacesRemindersOnTheLocalClock) {
  Story story;
  story.call("kith_setup", {{"timezone", "Europe/London"}});
  story.say("im in new york this week");
  story.say("stop using 😂");
  story.say("remind me tomorrow at 9am to collect the keys");
  EXPECT_EQ(at(story.until("01-06 10:00").at(0)["at"]), at("01-05 14:00"));
}

TEST(Trip, EndsOnComingHomeAndThatCanBeUndone) {
  for (const char* text :
       {"back in london at last", "just got back from my work trip", "我回到伦敦了", "set my time zone to London"}) {
    Story story;
    story.call("kith_setup", {{"timezone", "Europe/London"}});
    story.call("kith_setup", {{"timezone", "Asia/Seoul"}, {"until", "2027-01-20"}});
    story.say(text);
    EXPECT_EQ(setting_of(story, "timezone"), "Europe/London") << text;
    story.command("/care undo");
    EXPECT_EQ(setting_of(story, "timezone"), "Asia/Seoul") << text;
  }
}

TEST(Trip, IsNotTakenFromWishesOrFromOtherPeople) {
  Story story;
  story.call("kith_setup", {{"timezone", "Europe/London"}});
  for (const char* text :
       {"my sister landed in Tokyo, staying till friday", "wish im in bali this week", "am I in Paris until Friday?",
        "I'm in Rome from Wednesday till Sunday", "I'm in meetings until Friday", "我想去东京待到周五",
        "im in dubai next month for 3 days", "I'm in Rome till Friday but stay on home time"}) {
    story.say(text);
    EXPECT_EQ(setting_of(story, "timezone"), "Europe/London") << text;
  }
  story.call("kith_setup", {{"timezone", "Asia/Seoul"}, {"until", "2027-01-20"}});
  for (const char* text :
       {"cant wait to be back in london", "im back in london on saturday", "我周六回伦敦", "I am in Seoul now"}) {
    story.say(text);
    EXPECT_HAS(story.command("/care status"), "Asia/Seoul") << text;
  }
  story.until("01-21 10:00");
  EXPECT_EQ(setting_of(story, "timezone"), "Europe/London");
}

TEST(Trip, AsksTheHostToWakeKithWhenItBegins) {
  Story story;
  story.call("kith_setup", {{"timezone", "Asia/Seoul"}, {"from", "2027-01-04T11:00"}, {"until", "2027-01-20"}});
  story.until("01-04 10:05");
  EXPECT_EQ(setting_of(story, "timezone"), "UTC");
  EXPECT_TRUE(std::any_of(story.host.jobs.begin(), story.host.jobs.end(),
                          [](const auto& job) { return job.at == at("01-04 11:00"); }));
  story.until("01-04 11:05");
  EXPECT_EQ(setting_of(story, "timezone"), "Asia/Seoul");
}

TEST(TemporaryHours, HoldForTheirTimeOnly) {
  for (const char* text :
       {"this week I sleep from 8am to 3pm", "quiet hours 8am to 3pm until Sunday", "这周勿扰改成早上八点到下午三点"}) {
    Story story;
    story.say(text);
    story.until("01-10 12:00");
    EXPECT_EQ(setting_of(story, "quiet_hours_end"), "15:00") << text;
    story.until("01-11 12:00");
    EXPECT_EQ(setting_of(story, "quiet_hours_end"), "07:00") << text;
  }
}

TEST(TemporarySettings, RefuseWhatCannotHold) {
  Story story;
  const Json before = story.call("kith_setup");
  EXPECT_HAS(story.refusal("kith_setup", {{"timezone", "Asia/Seoul"}, {"until", "2026-12-01"}}), "in the future");
  EXPECT_HAS(story.refusal("kith_setup", {{"timezone", "Asia/Seoul"}, {"until", "2031-01-01"}}), "within a year");
  EXPECT_HAS(story.refusal("kith_setup", {{"timezone", "Asia/Seoul"}, {"until", "whenever"}}), "until: ");
  EXPECT_HAS(story.refusal("kith_setup", {{"proactive_care", true}, {"until", "2027-02-01"}}), "can be temporary");
  EXPECT_HAS(story.refusal("kith_setup", {{"until", "2027-02-01"}}), "give a timezone");
  EXPECT_EQ(story.call("kith_setup"), before);
}

TEST(TemporarySettings, ComeFromTheReadingOnlyOnAMessageAboutThem) {
  const auto trip = [](const char* quote) {
    return Json{
        {"type", "temporary_settings"}, {"quote", quote}, {"timezone", "America/Cancun"}, {"until", "2027-01-09"}};
  };
  ReadStory story;
  story.will_propose({trip("the soup needs more salt")});
  story.turn("the soup needs more salt");
  story.wait(1h);
  EXPECT_EQ(story.setting("timezone"), "UTC");
  story.will_propose({trip("made it to Tulum")});
  story.turn("made it to Tulum! flying out saturday");
  story.wait(3h);
  EXPECT_EQ(story.setting("timezone"), "America/Cancun");
  story.will_propose({});
  story.turn("the water here is so warm");
  story.wait(3h);
  EXPECT_HAS(story.last_prompt(), "time zone America/Cancun (home is UTC)");
}

TEST(QuietHours, FollowTheBedtimeUntilTheyAreSet) {
  Story story;
  story.call("kith_setup", {{"sleep_time", "02:00"}});
  EXPECT_HAS(story.command("/care config"), "quiet hours 02:00–10:00");
  story.call("kith_setup", {{"sleep_time", "21:00"}});
  EXPECT_HAS(story.command("/care config"), "quiet hours 21:00–07:00");
  story.call("kith_setup", {{"quiet_hours_start", "22:30"}});
  EXPECT_HAS(story.command("/care config"), "quiet hours 22:30–07:00");
}

TEST(CareSetup, SaysWhenItCannotFollow) {
  Story story;
  const Json before = story.call("kith_setup");
  for (const char* text : {"/care setup quiet hours 10pm to 7am except weekends", "/care setup bananas"})
    EXPECT_HAS(story.command(text), "nothing has changed") << text;
  EXPECT_EQ(story.call("kith_setup"), before);
  EXPECT_HAS(story.command("/care setup I'm in Lima for 5 days"), "Sat 9 Jan, 23:59");
}

}  // namespace
}  // namespace kith::test
