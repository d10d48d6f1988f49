#include "tests/support/story.h"

namespace kith::test {
namespace {

class SetupSteps : public testing::Test {
 protected:
  Json arguments(const std::string& step, const std::optional<std::string>& answer = {}) const {
    Json args = facts;
    args["step"] = step;
    if (answer) args["answer"] = *answer;
    return args;
  }
  Json show(const std::string& step) { return story.call("kith_setup_step", arguments(step)); }
  Json answer(const std::string& step, const std::string& words) {
    return story.call("kith_setup_step", arguments(step, words));
  }
  std::string refusal(const std::string& step, const std::string& words) {
    return story.refusal("kith_setup_step", arguments(step, words));
  }
  Json settings() { return story.call("kith_setup")["settings"]; }
  std::string history_state() { return story.call("kith_history")["state"]; }

  Json facts{{"host", {{"permission", true}, {"scheduler", true}}}, {"gateway", "ready"}};
  Json past = Json::array({{{"id", "1"},
                            {"at_ms", 1'700'000'000'000},
                            {"text", "my sister keeps bees"},
                            {"caller", {{"person", "owner"}}}}});
  Story story{{.model = [](const Json& /*request*/) { return std::optional<std::string>(); },
               .past_messages =
                   [this](const Json& /*request*/) {
                     return Json{{"messages", past}};
                   }}};
};

TEST_F(SetupSteps, EnterChangesNothingAtAnyStepInAnyLanguage) {
  story.say("hello");
  const Json before = story.call("kith_setup");
  Strings questions;
  for (const char* language : {"en", "zh-CN", "zh-TW"}) {
    facts["language"] = language;
    const Json steps = show("start")["steps"];
    for (const Json& step : steps) {
      const Json shown = show(step["step"]);
      EXPECT_LACKS(shown["text"].get<std::string>() + shown["present"].get<std::string>(), "{");
      questions.push_back(step["title"].get<std::string>() + shown["question"].get<std::string>());
      EXPECT_FALSE(answer(step["step"], " ").contains("configure"));
    }
  }
  EXPECT_EQ(questions.size(), 21U);
  EXPECT_NE(questions[0], questions[7]);
  EXPECT_NE(questions[7], questions[14]);
  EXPECT_EQ(story.call("kith_setup"), before);
  EXPECT_EQ(history_state(), "not_started");
  EXPECT_TRUE(story.until("01-04 12:00").empty());
}

TEST_F(SetupSteps, OnlyAPlainYesIsAConsent) {
  EXPECT_HAS(show("check-ins")["question"], "[y/N]");
  for (const char* unclear : {"maybe", "yes but not at night", "yn", "1", "好吗"})
    EXPECT_HAS(refusal("check-ins", unclear), "y or n");
  EXPECT_EQ(settings()["proactive_care"], false);
  for (const auto& [words, on] :
       {std::pair{"Y", true}, {"no", false}, {"好", true}, {"不要", false}, {" yes ", true}}) {
    answer("check-ins", words);
    EXPECT_EQ(settings()["proactive_care"], on) << words;
  }
  EXPECT_HAS(show("check-ins")["question"], "[Y/n]");
}

TEST_F(SetupSteps, AsksForAChangeToTheHostOnlyWhereTheAnswerDiffers) {
  EXPECT_FALSE(answer("permission", "y").contains("configure"));
  EXPECT_EQ(answer("permission", "n")["configure"], (Json{{"permission", false}}));
  EXPECT_HAS(show("page")["text"], "every installed plugin");
  EXPECT_FALSE(answer("page", "n").contains("configure"));
  EXPECT_EQ(answer("page", "y")["configure"], (Json{{"native_page", true}}));
  EXPECT_EQ(answer("reading", "n")["configure"], (Json{{"reading", false}}));
}

TEST_F(SetupSteps, TurningTheReadingOnTurnsBothOfItsSwitches) {
  story.call("kith_setup", {{"second_look_per_day", 0}});
  EXPECT_HAS(show("reading")["present"], "is off");
  facts["reading"] = false;
  EXPECT_EQ(answer("reading", "y")["configure"], (Json{{"reading", true}}));
  facts["reading"] = true;
  EXPECT_HAS(show("reading")["present"], "is on");
}

TEST_F(SetupSteps, TakesAZoneOrACityAndShowsItsTime) {
  EXPECT_HAS(show("timezone")["present"], "as OpenClaw has it: UTC");
  EXPECT_HAS(answer("timezone", "new york")["text"], "America/New_York, where it is Mon 4 Jan, 05:00");
  EXPECT_HAS(answer("timezone", "台北")["text"], "Asia/Taipei");
  for (const char* unknown : {"y", "no", "Mars/Olympus"}) EXPECT_HAS(refusal("timezone", unknown), unknown);
  EXPECT_EQ(settings()["timezone"], "Asia/Taipei");
}

TEST_F(SetupSteps, GivingTheHomeZoneAgainDoesNotEndATrip) {
  answer("timezone", "Europe/Lisbon");
  story.call("kith_setup", {{"timezone", "Asia/Tokyo"}, {"until", "2027-01-10"}});
  EXPECT_HAS(show("timezone")["question"], "Europe/Lisbon");
  answer("timezone", "Europe/Lisbon");
  EXPECT_TRUE(story.call("kith_setup").contains("temporary"));
}

TEST_F(SetupSteps, StatesTheCostOfThePastAndCanPauseItsReading) {
  EXPECT_HAS(show("history")["present"], "tokens (messages: 1,");
  EXPECT_EQ(history_state(), "not_started");
  answer("history", "y");
  EXPECT_EQ(history_state(), "reading");
  EXPECT_HAS(show("history")["question"], "[Y/n]");
  answer("history", "n");
  EXPECT_EQ(history_state(), "stopped");
  past.clear();
  EXPECT_FALSE(show("history").contains("question"));
}

TEST_F(SetupSteps, SaysWhatAStepLacksAndDoesNotTakeIt) {
  story.say("hello");
  const Json whole = facts;
  for (const auto& [key, value, cause] : {std::tuple{"/gateway", Json("absent"), "running Gateway"},
                                          {"/gateway", Json("outdated"), "restarted"},
                                          {"/host/permission", Json(false), "permission"},
                                          {"/host/scheduler", Json(false), "scheduler"}}) {
    facts = whole;
    facts[Json::json_pointer(key)] = value;
    for (const char* step : {"history", "test-message"}) {
      EXPECT_HAS(show(step)["present"], cause);
      EXPECT_FALSE(show(step).contains("question"));
      EXPECT_HAS(refusal(step, "y"), "not done");
    }
    EXPECT_LACKS(show("finish")["text"], "Kith is ready");
  }
  EXPECT_EQ(history_state(), "not_started");
  EXPECT_TRUE(story.until("01-04 12:00").empty());
}

TEST_F(SetupSteps, TheTestMessageNeedsAFirstDirectMessageAndComesOnce) {
  const auto from_terminal = [&](const Json& args) {
    return story.host.call_as("kith_setup_step", args, {{"person", "owner"}});
  };
  EXPECT_HAS(from_terminal(arguments("test-message", "y"))["error"]["message"], "Not sent");
  EXPECT_HAS(from_terminal(arguments("finish"))["result"]["text"], "Send your agent a direct message");
  story.say("hello");
  EXPECT_HAS(show("finish")["text"], "Kith is ready");
  answer("test-message", "y");
  const Sent sent = story.until("01-04 10:01");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(sent[0]["text"], "test message");
  answer("test-message", "y");
  EXPECT_EQ(story.until("01-08 10:00").size(), 1U);
}

TEST_F(SetupSteps, SpeaksTheLocalesLanguageUntilTheOwnerHasWritten) {
  for (const auto& [locale, word] :
       {std::pair{"zh-Hant-HK", "時區"}, {"zh-TW", "時區"}, {"de-DE", "zone"}, {"zh", "时区"}}) {
    facts["locale"] = locale;
    EXPECT_HAS(show("timezone")["question"], word);
  }
  facts["host"]["scheduler"] = false;
  EXPECT_LACKS(show("finish")["text"], "The host's scheduler");
  story.say("good morning, how are you today");
  EXPECT_HAS(show("timezone")["question"], "zone");
}

TEST_F(SetupSteps, IsForTheOwnerAlone) {
  const Json args = arguments("check-ins", "y");
  for (const Json& caller : {Json{{"person", "guest"}}, Json{{"person", "owner"}, {"role", "agent"}}})
    EXPECT_EQ(story.host.call_as("kith_setup_step", args, caller)["error"]["code"], "forbidden");
  EXPECT_EQ(settings()["proactive_care"], false);
}

}  // namespace
}  // namespace kith::test
