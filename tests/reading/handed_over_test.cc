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

}  // namespace
}  // namespace kith::test
