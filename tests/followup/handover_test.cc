#include "tests/support/story.h"

namespace kith::test {
namespace {

TEST(HandOver, SetsNothingAndNamesWhatIsLeft) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"remind me to buy milk", "found no time"},
      {"remind me later to buy milk", "«later» names no definite time"},
      {"remind me when I get home to feed the cat", "sets a condition"},
      {"remind me at 6pm to water the lawn unless it rains", "sets a condition"},
      {"remind me on mondays at 9 to do payroll, except in August", "suggests a repeat"},
      {"remind me three times a day to take the drops", "kith_track add"},
      {"remind me at 9am Sydney time to dial in", "Sydney time"},
      {"remind me to dial in at 9am Sydney time", "Sydney time"},
      {"remind me an hour after the meeting to send notes", "the meeting"},
      {"remind me two days before", "depends on an event"},
      {"my flight is at 6pm, remind me", "depends on an event"},
      {"remind me to pay the fine by Friday", "deadline"},
      {"remind me at 5 to tell Sam and Jo to come at 7", "«7» is a further time"},
      {"remind me on Friday the 14th of January to vote", "either of two days"},
      {"remind me at 3pm to stretch, and remind me to buy milk", "found no time"},
      {"my boss goes \"remind me at 4pm to sign it\" and leaves", "cannot tell whether"},
      {"remind me at 3pm to " + join(Strings(600, "read"), " "), "too long"},
      {"postpone everything until tomorrow", "kith_track list"},
      {"到家以后提醒我喂猫", "条件"},
      {"寒食那天早上八点提醒我买花", "寒食"},
      {"週一週三晚上七點提醒我跑步", "kith_track"}};
  for (const auto& [text, why] : cases) {
    SCOPED_TRACE(text);
    Story story;
    const Json turn = story.say(text);
    EXPECT_EQ(turn["handed_over"], true);
    EXPECT_HAS(turn["context"]["turn"], why);
    EXPECT_EQ(story.call("kith_status")["items"], Json::array());
  }
}

TEST(HandOver, LeavesChatAndWholeRequestsAlone) {
  Story story;
  for (const char* text : {"that reminds me of my old school", "remind me what a monad is", "I run every day",
                           "remind me at 3pm to stretch", "这首歌提醒了我很多事"})
    EXPECT_EQ(story.say(text)["handed_over"], false) << text;
}

TEST(HandOver, GivesOrdinaryChatNoNote) {
  for (const char* text : {"my alarm didn't go off this morning", "what's on TV tonight",
                           "we moved everything upstairs", "she stops by every Friday", "I had to cancel the picnic",
                           "明天有什么好看的电影", "我每天都骑车上班", "東西全部都搬到樓上了"}) {
    Story story;
    const Json turn = story.say(text);
    EXPECT_EQ(turn["handed_over"], false) << text;
    EXPECT_LACKS(turn["context"]["turn"], "kith_track") << text;
  }
}

TEST(HandOver, TakesQuestionsAndChangesThatNoRuleActsOn) {
  for (const char* text : {"which reminders are still open?", "turn off the gym reminder", "我设了哪些提醒",
                           "could you hold me accountable for my essay"}) {
    Story story;
    const Json turn = story.say(text);
    EXPECT_EQ(turn["handed_over"], true) << text;
    EXPECT_HAS(turn["context"]["turn"], "kith_track") << text;
  }
}

TEST(HandOver, AsksWhichMorningTomorrowIsAfterMidnight) {
  Story story;
  story.until("01-05 00:30");
  EXPECT_HAS(story.context_of("remind me tomorrow at 7am to pack"), "either of two days");
}

TEST(ReminderText, KeepsItsListAndLinks) {
  for (const std::string& task :
       Strings{"buy:\n- eggs\n- 2 lemons", "watch https://example.org/watch?v=a-B_3pm&t=10s",
               "ring Jo. Her new number is 555 0134", "read " + join(Strings(90, "more"), " ")}) {
    Story story;
    story.say("remind me at 11am to " + task);
    story.call("kith_track", {{"action", "add"}, {"text", task}, {"when", "2pm"}});
    const Sent sent = story.until("01-04 15:00");
    ASSERT_EQ(sent.size(), 2U) << task;
    for (const Json& message : sent) EXPECT_EQ(message["text"], "Reminder: " + task);
  }
}

TEST(ReminderRoute, IsNotPromisedWhenThereIsNone) {
  Story story;
  const Json caller{{"person", "owner"}};
  story.host.call_as("intercept_message", {{"text", "remind me at 3pm to stretch"}}, caller);
  const Json note = story.host.call_as("build_runtime_context", Json::object(), caller)["result"]["turn"];
  EXPECT_HAS(note, "no route");
  EXPECT_LACKS(note, "will deliver");
  const Json add{{"action", "add"}, {"text", "ring Jo"}, {"when", "4pm"}};
  EXPECT_EQ(story.host.call_as("kith_track", add, caller)["result"]["deliverable"], false);
  EXPECT_EQ(story.call("kith_track", add)["deliverable"], true);
}

TEST(ReminderZone, IsNamedWhenAssumedAndFollowedWhenGiven) {
  Story story;
  EXPECT_HAS(story.context_of("remind me at 8pm to ring Jo"), "UTC is assumed");
  story.say("remind me in 5 hours to move the car");
  story.call("kith_track", {{"action", "add"}, {"text", "buy milk"}, {"when", "tomorrow 9am"}});
  story.until("01-04 12:00");
  story.call("kith_setup", {{"timezone", "America/New_York"}});
  Strings times;
  for (const Json& message : story.until("01-06 10:00")) times.push_back(message["at"]);
  EXPECT_EQ(times, (Strings{"2027-01-04T10:00:00-05:00", "2027-01-04T20:00:00-05:00", "2027-01-05T09:00:00-05:00"}));
  EXPECT_LACKS(story.context_of("remind me at 9pm to lock up"), "assumed");
}

TEST(ReminderZone, AJourneyMovesNothing) {
  Story story;
  story.call("kith_setup", {{"timezone", "UTC"}});
  story.say("remind me tomorrow at 8pm to ring Jo");
  story.until("01-04 12:00");
  story.call("kith_setup", {{"timezone", "America/New_York"}});
  EXPECT_EQ(story.until("01-06 10:00").at(0)["at"], "2027-01-05T15:00:00-05:00");
}

}  // namespace
}  // namespace kith::test
