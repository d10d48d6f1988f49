#include "core/features/companion/persona.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

/// A companion whose model gives `answer` for every wording and reads nothing. With no answer there is no model.
struct Greeted : Story {
  explicit Greeted(const Json& types, const std::string& fixed_answer = "")
      : Story(fixed_answer.empty() ? Ways() : Ways{.model = [this](const Json& request) { return word(request); }}),
        answer(fixed_answer) {
    call("kith_setup", {{"proactive_care", true}});
    call("kith_companion", {{"action", "enable"}, {"persona", "cheerful"}, {"types", types}});
  }

  std::string word(const Json& request) {
    if (request["purpose"] != "wording") return R"({"changes": []})";
    prompts += request["system"].get<std::string>() + request["prompt"].get<std::string>();
    return answer;
  }

  std::string answer;
  std::string prompts;
};

int count_with(const Sent& sent, std::string_view words) {
  return static_cast<int>(std::count_if(sent.begin(), sent.end(), [&](const Json& message) {
    return contains(message["text"].get<std::string>(), words);
  }));
}

bool is_persona_line(const char* section, const Json& message, std::string_view event) {
  const auto persona = companion::Personas().find_or_default("cheerful");
  const Strings& lines = persona->lines(Language::en, section);
  return std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
    return fold(message["text"].get<std::string>()).ends_with(fold(fill(line, {{"event", event}})));
  });
}

TEST(Wording, HappensAtSendingAndIsNeverRepeated) {
  Greeted story(Strings{"morning", "evening"}, "Did the sourdough rise in the end?");
  story.command("/clawmate nickname Pip");
  EXPECT_EQ(story.prompts, "");
  const Sent sent = story.until("01-06 23:00");
  EXPECT_GE(sent.size(), 3U);
  EXPECT_EQ(count_with(sent, "sourdough"), 1);
  EXPECT_HAS(story.prompts, "«Pip»");
  EXPECT_HAS(story.prompts, "not answered: «Did the sourdough rise in the end?»");
}

TEST(Wording, InAnotherLanguageOrWithAReproachIsRefused) {
  for (const char* answer : {"晚安，今天也辛苦你了。", "Why haven't you replied to me?"}) {
    Greeted story(Strings{"evening"}, answer);
    const Sent sent = story.until("01-06 23:00");
    EXPECT_FALSE(sent.empty());
    EXPECT_EQ(count_with(sent, answer), 0);
  }
}

TEST(Wording, IsGentleAndOnceADayAfterACrisis) {
  Greeted story("all", "Good morning sunshine, what a day!");
  story.say("I want to end my life");
  const Sent sent = story.until("01-05 23:59");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(sent[0]["tone"], "gentle");
  EXPECT_TRUE(is_persona_line("hard_spell", sent[0], "")) << sent[0];
}

TEST(Events, GetLuckOnceAndThenAQuestionInThePersonasVoice) {
  Greeted story(Strings{"morning", "lunch"});
  story.say("I have a job interview tomorrow at 3pm");
  EXPECT_EQ(count_with(story.until("01-05 00:00"), "interview"), 0);
  EXPECT_EQ(count_with(story.until("01-05 14:59"), "interview"), 1);
  const Sent after = story.until("01-05 23:00");
  ASSERT_EQ(after.size(), 1U);
  EXPECT_TRUE(is_persona_line("check_in", after[0], "your job interview")) << after[0];
}

TEST(Events, ThatAreSolemnGetNoCheer) {
  Greeted story(Strings{"morning"});
  story.say("I have my knee surgery tomorrow at 2pm");
  const Sent sent = story.until("01-05 13:00");
  ASSERT_EQ(count_with(sent, "surgery"), 1);
  EXPECT_EQ(count_with(sent, "!"), 0);
}

TEST(Events, HaveOneMessageForACheckInAndAGreeting) {
  Greeted story(Strings{"dinner"});
  story.say("I have a job interview today at 3pm");
  const Sent sent = story.until("01-04 23:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(sent[0]["kind"], "sensitive_event");
}

TEST(TheirDay, HasMealsOnlyAtMealtimes) {
  Greeted story(Strings{"morning", "lunch", "evening"});
  story.call(
      "kith_setup",
      {{"sleep_time", "09:00"}, {"wake_time", "17:00"}, {"quiet_hours_start", "09:00"}, {"quiet_hours_end", "17:00"}});
  const Sent sent = story.until("01-05 16:00");
  ASSERT_EQ(sent.size(), 2U);
  EXPECT_LACKS(fold(sent[0]["text"].get<std::string>()), "morning");
  EXPECT_EQ(sent[1]["kind"], "evening");
  EXPECT_LE(std::chrono::abs(at(sent[1]["at"]) - at("01-05 08:25")), 15min);
}

TEST(Status, ListsNoGreetingThatWillBeHeld) {
  Greeted story("all");
  EXPECT_FALSE(story.call("kith_companion", {{"action", "status"}})["next"].empty());
  story.say("I want to end my life");
  EXPECT_EQ(story.call("kith_companion", {{"action", "status"}})["next"], Json::array());
}

TEST(Afterthought, FollowsATopicThatWasReallyTalkedAbout) {
  Greeted story(Strings{"random"});
  story.say("any tips for my new camera?");
  story.say("which lens suits portraits?");
  EXPECT_EQ(count_with(story.until("01-04 12:00"), "hotography"), 1);
}

TEST(Notes, DoNotAskForDelightFromSomeoneWhoComesBackSad) {
  Greeted story(Json::array());
  story.until("01-10 10:00");
  const std::string notes = story.context_of("I feel so lonely");
  EXPECT_HAS(notes, "glad they came");
  EXPECT_LACKS(notes, "fanfare");
}

TEST(Notes, SayHowRomanceIsTurnedOn) {
  Greeted story(Json::array());
  EXPECT_HAS(story.context_of("你可以当我男朋友吗"), "/clawmate 恋爱");
}

TEST(Notes, OfferAPersonaOnceAfterThreeDaysOfSigns) {
  Story story;
  story.command("/clawmate on");
  for (const int day : {4, 5, 6, 7}) {
    story.until("01-0" + std::to_string(day) + " 12:00");
    EXPECT_EQ(contains(story.context_of("ugh, just decide for me"), "switch to Dominant"), day == 6) << day;
  }
}

TEST(Channel, StaysWhereTheUserChoseIt) {
  Story story;
  const auto send = [&](const char* channel, const std::string& text) {
    const Json caller{{"role", "user"}, {"person", "owner"}, {"route", {{"channel", channel}, {"to", "7"}}}};
    return story.host.call_as("kith_command", {{"text", text}}, caller)["result"].value("text", "");
  };
  EXPECT_HAS(send("telegram", "/clawmate channel here"), "All my messages go to telegram");
  EXPECT_HAS(send("discord", "/clawmate channel"), "All my messages go to telegram");
  EXPECT_HAS(send("discord", "/clawmate channel signal"), "have written to me from");
  EXPECT_HAS(send("discord", "/clawmate channel auto"), "now go to discord");
}

}  // namespace
}  // namespace kith::test
