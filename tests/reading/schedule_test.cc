#include "core/language/tokens.h"
#include "tests/reading/support.h"

namespace kith::test {
namespace {

TEST(TheReading, ComesOnceAfterTenQuietMinutes) {
  ReadStory story;
  story.turn("the tomatoes are finally red", "Lovely. Which sort?");
  story.wait(7min);
  story.turn("cherry ones");
  story.wait(9min);
  EXPECT_TRUE(story.readings.empty());
  story.wait(1min);
  ASSERT_EQ(story.readings.size(), 1U);
  for (const char* part : {"the tomatoes are finally red", "Which sort?", "cherry ones", "Mon 2027-01-04 10:07"})
    EXPECT_HAS(story.last_prompt(), part);
  story.wait(Days(3));
  EXPECT_EQ(story.readings.size(), 1U);
}

TEST(TheReading, ComesAfterTwentyTurnsWithoutAPause) {
  ReadStory story;
  for (int turn = 1; turn <= 20; ++turn) {
    EXPECT_TRUE(story.readings.empty());
    story.turn("clue number " + std::to_string(turn));
    story.wait(20s);
  }
  EXPECT_EQ(story.readings.size(), 1U);
}

TEST(TheReading, ComesBeforeAResetOrACompaction) {
  for (const char* tool : {"session_start", "session_compacting"}) {
    ReadStory story;
    story.turn("the tomatoes are finally red");
    story.host.call_as(tool, Json::object(), {{"role", "host"}});
    EXPECT_EQ(story.readings.size(), 1U) << tool;
  }
}

TEST(TheReading, FollowsARequestThatTheAgentLeftUndone) {
  const std::string request = "remind me to defrost the fish whenever the shop delivers";
  ReadStory idle;
  EXPECT_EQ(idle.say(request)["handed_over"], true);
  EXPECT_TRUE(idle.readings.empty()) << "it never delays the reply";
  idle.host.end_turn("Sure.");
  EXPECT_EQ(idle.readings.size(), 1U);

  ReadStory busy;
  busy.say(request);
  busy.host.call_as("kith_track", {{"action", "add"}, {"text", "defrost the fish"}, {"when", "2027-01-04T15:00Z"}},
                    {{"role", "agent"}});
  busy.host.end_turn("Set for three.");
  EXPECT_TRUE(busy.readings.empty());
}

TEST(TheReading, LosesNothingToAFailureAndBacksOff) {
  const std::vector<std::optional<std::string>> failures{std::nullopt,
                                                         "",
                                                         R"({"changes": [{"type": "settings", "quo)",
                                                         "I am happy to help!",
                                                         R"({"changes": "none"})",
                                                         R"(<think>maybe {"changes": []} but wait)"};
  for (const auto& failure : failures) {
    ReadStory story;
    story.answer = failure;
    story.turn("the tomatoes are finally red");
    story.wait(2h);
    EXPECT_EQ(story.readings.size(), 4U) << "at 10, 12, 22 and 82 minutes";
    EXPECT_EQ(story.unread(), 1);
    EXPECT_HAS(story.command("/care status"), "not answering");
    story.will_propose({});
    story.host.restart(story.host.now + 5h);
    EXPECT_HAS(story.last_prompt(), "tomatoes");
    EXPECT_EQ(story.unread(), 0);
  }
}

TEST(TheReading, GivesUpOnMessagesThatAreTooManyOrTooOld) {
  ReadStory story;
  story.answer.reset();
  for (int turn = 0; turn < 210; ++turn) story.say("ok");
  EXPECT_EQ(story.unread(), 200);
  story.wait(Days(9));
  EXPECT_EQ(story.unread(), 0);
  const size_t attempts = story.readings.size();
  story.wait(Days(9));
  EXPECT_EQ(story.readings.size(), attempts);
}

TEST(TheReading, OfEightyMessagesStaysWithinItsBudget) {
  ReadStory story;
  story.until("01-05 07:00");
  const std::string reply(600, 'x');
  for (int burst = 0; burst < 20; ++burst) {
    for (int turn = 0; turn < 4; ++turn) {
      story.turn("I was wondering whether the bread rises better by the window or on top of the fridge " +
                     std::to_string(turn),
                 reply);
      story.wait(2min);
    }
    story.wait(38min);
  }
  story.until("01-06 06:00");
  EXPECT_EQ(story.unread(), 0);
  EXPECT_LE(story.readings.size(), 12U);
  size_t tokens = 0;
  for (const Json& request : story.readings) {
    EXPECT_EQ(request["system"], story.readings[0]["system"]);
    tokens += estimate_tokens(request["system"].get<std::string>() + request["prompt"].get<std::string>());
  }
  EXPECT_LE(tokens, 30'000U) << "which leaves a quarter of 40,000 for the answers and a fuller brief";
  EXPECT_GT(story.call("kith_status")["reading"]["days"][0]["tokens"], 0);
}

TEST(TheReading, SetsNoJobForATimeAtWhichItCannotRead) {
  ReadStory story(Json{{"reading", {{"daily_limit", 1}}}});
  story.turn("the tomatoes are finally red");
  story.wait(1h);
  story.turn("cherry ones");
  ASSERT_EQ(story.host.jobs.size(), 1U);
  EXPECT_EQ(story.host.jobs[0].at, at("01-05 00:00"));
}

TEST(TheReading, KeepsToTheOperatorsLimitAndSwitch) {
  ReadStory limited(Json{{"reading", {{"daily_limit", 2}}}});
  for (int turn = 0; turn < 5; ++turn)
    limited.turn("remind me to feed the starter whenever it looks flat " + std::to_string(turn));
  limited.until("01-04 23:59");
  EXPECT_EQ(limited.readings.size(), 2U);
  limited.until("01-05 00:01");
  EXPECT_EQ(limited.unread(), 0);

  ReadStory off(Json{{"reading", {{"enabled", false}}}});
  off.turn("the tomatoes are finally red");
  EXPECT_EQ(off.unread(), 0);
  off.wait(Days(1));
  EXPECT_TRUE(off.readings.empty());
}

TEST(TheReading, SeesNoSecretAndNoCrisis) {
  ReadStory story;
  story.turn("my password is hunter2hunter2");
  story.turn("I am going to kill myself tonight", "Please call someone now.");
  story.wait(1h);
  EXPECT_LACKS(story.last_prompt(), "hunter2");
  EXPECT_LACKS(story.last_prompt(), "kill myself");
  EXPECT_LACKS(story.last_prompt(), "call someone");
}

TEST(TheReading, KeepsNothingOfSomeoneForgottenMeanwhile) {
  ReadStory story;
  story.turn("my bedtime has crept later and later");
  story.will_propose({{{"type", "settings"}, {"quote", "my bedtime has crept"}, {"sleep_time", "01:00"}}});
  story.meanwhile = [&] { story.call("kith_data", {{"action", "forget"}, {"confirm", true}}); };
  story.wait(1h);
  EXPECT_EQ(story.readings.size(), 1U);
  EXPECT_TRUE(story.call("kith_data", {{"action", "export"}})["tables"]["documents"].empty());
  EXPECT_EQ(story.setting("sleep_time"), nullptr);
}

TEST(ReadingSchedule, AnAnswerThatComesAfterAnotherReadingOfItsTurnsIsDropped) {
  ReadStory story;
  story.turn("my bedtime has crept to one");
  story.meanwhile = [&] {
    story.wait(1h);
    story.will_propose({{{"type", "settings"}, {"quote", "bedtime has crept"}, {"sleep_time", "01:00"}}});
  };
  story.wait(1h);
  EXPECT_EQ(story.readings.size(), 2U);
  EXPECT_EQ(story.setting("sleep_time"), nullptr);
}

}  // namespace
}  // namespace kith::test
