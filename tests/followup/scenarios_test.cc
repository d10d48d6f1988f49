// Fourteen stories of continuity, each told in three languages.
#include "core/base/utf8.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

struct Script {
  std::string name, small_talk, park, park_again, topic, distress, distress_word, task, task_word, not_yet, surgery,
      surgery_word, more_news, nerves, went_well, interview, interview_word, owl_hours, good_night, after_waking, hello;
};

void PrintTo(const Script& script, std::ostream* out) { *out << script.name; }

const Script kEnglish{"English",
                      "What's a good film for a rainy day?",
                      "Let's put the kitchen renovation aside for now, I'll decide later",
                      "Still not ready to decide on the kitchen renovation, let's come back to it another time",
                      "kitchen",
                      "I haven't slept properly in weeks and I feel hopeless all the time",
                      "slept",
                      "Remind me tomorrow at 10am to renew my passport",
                      "passport",
                      "not yet, the website is down",
                      "My dad has heart surgery tomorrow at 9am",
                      "surgery",
                      "The surgery is a double bypass and will take five hours",
                      "I'm really scared about dad's surgery",
                      "It went well, he's awake and talking",
                      "I have a job interview tomorrow at 3",
                      "interview",
                      "I usually go to bed at 6am and wake up at 2:30pm",
                      "Off to bed, good night",
                      "after you wake",
                      "hi"};
const Script kSimplified{"Simplified",
                         "下雨天适合看什么电影？",
                         "厨房装修的事先放一放，以后再说",
                         "厨房装修还是没想好，改天再聊吧",
                         "厨房",
                         "我已经连续好几周失眠，每天都很绝望",
                         "失眠",
                         "明天上午十点提醒我去换护照",
                         "护照",
                         "还没呢，网站打不开",
                         "我爸明天早上九点做心脏手术",
                         "手术",
                         "这次手术是搭桥，要做五个小时",
                         "我真的很担心爸爸的手术",
                         "很顺利，他已经醒了",
                         "我明天下午三点有个面试",
                         "面试",
                         "我通常早上六点睡，下午两点半起床",
                         "我去睡觉了，晚安",
                         "睡醒后",
                         "你好"};
const Script kTraditional{"Traditional",
                          "下雨天適合看什麼電影？",
                          "廚房裝潢的事先放著，之後再說",
                          "廚房裝潢還是沒想好，改天再聊吧",
                          "廚房",
                          "我已經連續好幾週失眠，每天都很絕望",
                          "失眠",
                          "明天早上十點提醒我去換護照",
                          "護照",
                          "還沒耶，網站打不開",
                          "我爸明天早上九點要做心臟手術",
                          "手術",
                          "這次手術是繞道，要開五個小時",
                          "我真的很擔心爸爸的手術",
                          "很順利，他已經醒了",
                          "我明天下午三點有個面試",
                          "面試",
                          "我通常早上六點睡，下午兩點半起床",
                          "我去睡覺了，晚安",
                          "睡醒後",
                          "哈囉"};

class Scenario : public testing::TestWithParam<Script> {
 protected:
  Scenario() { story.call("kith_setup", {{"proactive_care", true}}); }
  Json counts() { return story.call("kith_status")["counts"]; }
  Json show(const Json& id) { return story.call("kith_track", {{"action", "show"}, {"id", id}})["item"]; }

  const Script& lines = GetParam();
  Story story;
};

TEST_P(Scenario, SmallTalkStoresNothing) {
  const Json turn = story.say(lines.small_talk);
  EXPECT_EQ(turn["route"], "casual_chat");
  EXPECT_EQ(turn["context"]["turn"], "");
  EXPECT_EQ(story.file("memory/2027-01-04.md"), "");
  EXPECT_EQ(story.call("kith_track", {{"action", "list"}})["items"], Json::array());
  EXPECT_TRUE(story.until("02-04 10:00").empty());
}

TEST_P(Scenario, AParkedTopicIsStagedMergedAndTraced) {
  EXPECT_EQ(story.say(lines.park)["kind"], "parked_topic");
  EXPECT_EQ(story.say(lines.park_again)["route"], "staged_memory");
  EXPECT_EQ(counts()["staged"], 1);
  EXPECT_HAS(story.file("memory/2027-01-04.md"), lines.topic);
  EXPECT_TRUE(story.until("01-11 09:00").empty());
  const Sent sent = story.until("02-04 10:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(sent[0]["text"], lines.topic);
}

TEST_P(Scenario, AWatchfulStateGetsACheckInByDay) {
  story.until("01-04 21:00");
  EXPECT_EQ(story.say(lines.distress)["kind"], "watchful_state");
  const Sent sent = story.until("01-05 20:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(sent[0]["at"], "2027-01-05T09:30:00+00:00");
  EXPECT_HAS(sent[0]["text"], lines.distress_word);
}

TEST_P(Scenario, AnUnfinishedTaskGetsAProgressCheck) {
  story.say(lines.task);
  EXPECT_EQ(story.until("01-05 10:05").size(), 1U);
  EXPECT_EQ(story.say(lines.not_yet)["closed"], Json::array());
  const Sent sent = story.until("01-06 12:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(sent[0]["text"], lines.task_word);
}

TEST_P(Scenario, ASensitiveEventKeepsItsChain) {
  story.say(lines.small_talk);
  const Json item = show(story.say(lines.surgery)["hook"]["id"]);
  EXPECT_EQ(item["event_at"], "2027-01-05T09:00:00+00:00");
  EXPECT_EQ(item["event_chain"]["context_before"], lines.small_talk);
  EXPECT_HAS(item["event_chain"]["event_core"], lines.surgery_word);
  EXPECT_EQ(item["causal_memory"]["open_loop"], "safety_tracking");
  EXPECT_NE(item["causal_memory"]["time_anchor"], "");
}

TEST_P(Scenario, ThreeTurnsEnrichOneRecord) {
  const Json id = story.say(lines.surgery)["hook"]["id"];
  story.say(lines.more_news);
  story.say(lines.nerves);
  EXPECT_EQ(story.call("kith_track", {{"action", "list"}})["items"].size(), 1U);
  EXPECT_EQ(show(id)["causal_memory"]["facts"].size(), 3U);
  EXPECT_EQ(story.until("01-20 10:00").size(), 1U);
}

TEST_P(Scenario, ANewSessionCarriesTheThread) {
  story.say(lines.interview);
  story.call("session_start", {{"reason", "new"}});
  EXPECT_HAS(story.context_of(lines.hello), lines.interview_word);
  story.say(lines.small_talk);
  EXPECT_EQ(story.context_of(lines.small_talk), "");
}

TEST_P(Scenario, CountsAreVisible) {
  story.say(lines.distress);
  story.until("01-08 10:00");
  story.say(lines.task);
  story.until("01-09 10:01");
  story.say(lines.interview);
  story.call("complete", {{"id", story.say(lines.surgery)["hook"]["id"]}});
  EXPECT_EQ(counts(), (Json{{"active", 1}, {"waiting", 1}, {"dispatched", 1}, {"closed", 1}, {"staged", 0}}));
}

TEST_P(Scenario, ANightOwlIsMetAfterWaking) {
  EXPECT_EQ(story.say(lines.owl_hours)["settings_changed"], (Json{{"sleep_time", "06:00"}, {"wake_time", "14:30"}}));
  story.until("01-05 04:00");
  story.say(lines.distress);
  story.until("01-05 05:55");
  EXPECT_HAS(story.context_of(lines.good_night), lines.after_waking);
  EXPECT_TRUE(story.until("01-05 14:29").empty());
  EXPECT_EQ(story.until("01-05 16:00").size(), 1U);
}

TEST_P(Scenario, CooldownStopsASecondSend) {
  story.call("kith_setup", {{"re_engagement", {{"retry_after_hours", 0.5}}}, {"dispatch.cooldown_minutes", 180}});
  story.say(lines.distress);
  EXPECT_EQ(story.until("01-04 18:59").size(), 1U);
  EXPECT_EQ(story.until("01-04 19:00").size(), 1U);
}

TEST_P(Scenario, AReplyClosesASentHook) {
  const Json id = story.say(lines.surgery)["hook"]["id"];
  const Sent sent = story.until("01-05 13:00");
  ASSERT_EQ(sent.size(), 1U);
  const Json turn = story.say(lines.went_well);
  EXPECT_EQ(turn["closed"], Json::array({id}));
  EXPECT_HAS(turn["context"]["turn"], sent[0]["text"].get<std::string>());
  EXPECT_TRUE(story.until("02-04 10:00").empty());
}

TEST_P(Scenario, AnUnrelatedEventKeepsItsOwnChain) {
  const Json first = story.say(lines.surgery)["hook"]["id"];
  EXPECT_NE(story.say(lines.interview)["hook"]["id"], first);
  const Sent sent = story.until("02-04 10:00");
  ASSERT_EQ(sent.size(), 2U);
  EXPECT_HAS(sent[0]["text"], lines.surgery_word);
  EXPECT_HAS(sent[1]["text"], lines.interview_word);
  EXPECT_EQ(sent[1]["at"], "2027-01-05T18:00:00+00:00");
}

TEST_P(Scenario, ANewSessionLeadsWithOneThread) {
  story.call("kith_setup", {{"new_session_continuity_mode", "followup_focus_first"}});
  story.say(lines.surgery);
  story.until("01-04 11:00");
  story.say(lines.interview);
  story.call("session_start", {{"reason", "new"}});
  const std::string context = story.context_of(lines.hello);
  EXPECT_HAS(context, lines.interview_word);
  EXPECT_LACKS(context, lines.surgery_word);
  EXPECT_LE(count_characters(context), 1200U);
}

TEST_P(Scenario, TheCapStopsAThirdSend) {
  story.call("kith_setup",
             {{"re_engagement.mode", "timed_retry"}, {"max_unanswered_before_park", 9}, {"dispatch.cap", 2}});
  story.say(lines.distress);
  EXPECT_EQ(story.until("02-04 10:00").size(), 2U);
}

INSTANTIATE_TEST_SUITE_P(In, Scenario, testing::Values(kEnglish, kSimplified, kTraditional),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace kith::test
