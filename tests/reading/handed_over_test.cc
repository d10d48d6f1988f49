#include "tests/care/support.h"

namespace kith::test {
namespace {

TEST(AHandedOverRequest, IsNoGroundForAChangeOfSettings) {
  CareStory story(true);
  story.say_and_read("Remind me to book a table at the Plough",
                     R"([{"type":"settings","quote":"book a table","quiet_hours_start":"03:00"}])");
  EXPECT_EQ(story.call("kith_setup")["settings"]["quiet_hours_start"], "23:00");
}

TEST(AHandedOverRequest, IsCompletedOnlyByAMessageThatGivesTheValue) {
  for (const auto& [answer, start] : {std::pair{"thanks a lot", "23:00"}, {"at nine", "21:00"}, {"nine", "21:00"}}) {
    CareStory story(true);
    EXPECT_EQ(story.say("Remind me to go to bed earlier, whenever suits")["handed_over"], true);
    story.say_and_read(answer,
                       dump(Json::array({{{"type", "settings"}, {"quote", answer}, {"quiet_hours_start", "21:00"}}})));
    EXPECT_EQ(story.call("kith_setup")["settings"]["quiet_hours_start"], start) << answer;
  }
}

TEST(AHandedOverRequest, IsNotClosedByADoneThatWasAboutAnotherReminder) {
  CareStory story(true);
  story.say("Remind me in 2 minutes to take the bread out");
  story.say("Remind me to book a table at the Swan");
  story.host.call_as("kith_track", {{"action", "add"}, {"text", "book a table at the Swan"}}, {{"role", "agent"}});
  story.until("01-04 10:03");
  story.say_and_read("done, thanks", R"([{"type":"plan_close","quote":"done","id":"p1","as":"done"}])");
  EXPECT_HAS(story.last_prompt, "p1 «book a table");
  EXPECT_HAS(story.command("/care list"), "Swan");
}

TEST(AHandedOverRequest, IsNotTakenForALikeOneThatTheAgentMetNext) {
  CareStory story(true);
  story.say("Remind me to book a table at the Plough");
  story.say("Remind me to book a table at the Swan");
  story.host.call_as("kith_track", {{"action", "add"}, {"text", "book a table at the Swan"}}, {{"role", "agent"}});
  story.say_and_read("thanks",
                     R"([{"type":"plan","quote":"table at the Plough","text":"book a table at the Plough"}])");
  EXPECT_HAS(story.command("/care list"), "Plough");
}

TEST(AHandedOverRequest, IsNotTakenForALikeOneThatAlsoNamedNoTime) {
  CareStory story(true);
  story.until("01-04 20:00");
  story.say("good evening");
  story.call("kith_track", {{"action", "add"}, {"text", "book a table at the Swan"}});
  story.say_and_read("Remind me to book a table at the Plough",
                     R"([{"type":"plan","quote":"book a table","text":"book a table at the Plough"}])");
  EXPECT_HAS(story.command("/care list"), "Plough");
}

/// Sets a daily reminder and pauses it, and lets enough pass that it is no longer in focus.
void pause_a_repeat(ReadStory& story, const std::string& text) {
  story.call("kith_track", {{"action", "add"}, {"text", text}, {"repeat", "FREQ=DAILY"}, {"times", {"08:00"}}});
  story.command("/care pause 1");
  for (const char* words : {"hello", "what a day", "nice weather", "thanks"}) story.turn(words);
  story.until("01-08 12:00");
}

TEST(APausedRepeat, IsResumedByWordsThatCallItSomethingElse) {
  for (const auto& [text, words] : {std::pair{"take the capsule", "feeling better, turn the antibiotic ones back on"},
                                    {"take the capsule", "ok you can start nudging me again"},
                                    {"吃胶囊", "胃好了 消炎药那个照常吧"}}) {
    ReadStory story;
    pause_a_repeat(story, text);
    story.will_propose({{{"type", "plan_reopen"}, {"quote", words}, {"id", "p1"}}});
    EXPECT_EQ(story.turn(words)["handed_over"], true) << words;
    EXPECT_EQ(story.until("01-09 12:00").size(), 1U) << words;
  }
}

TEST(APausedRepeat, IsNotResumedByAModelThatQuotesSmallTalk) {
  ReadStory story;
  pause_a_repeat(story, "take the capsule");
  story.will_propose({{{"type", "plan_reopen"}, {"quote", "it is raining again"}, {"id", "p1"}}});
  EXPECT_EQ(story.turn("it is raining again")["handed_over"], false);
  EXPECT_TRUE(story.until("01-09 12:00").empty());
}

TEST(AReadingThatOnlyShortensAText, SendsNoCorrection) {
  for (const auto& [at, messages] : {std::pair{"2027-01-04T18:00", 0U}, {"2027-01-04T19:00", 1U}}) {
    ReadStory story;
    story.will_propose(
        {{{"type", "plan_change"}, {"quote", "oil the gate"}, {"id", "p1"}, {"text", "oil the gate"}, {"at", at}}});
    story.turn("remind me at 6pm to oil the gate lol what a racket");
    EXPECT_EQ(story.until("01-04 17:00").size(), messages) << at;
    EXPECT_EQ(story.until("01-04 20:00").at(0)["text"], "Reminder: oil the gate");
  }
}

}  // namespace
}  // namespace kith::test
