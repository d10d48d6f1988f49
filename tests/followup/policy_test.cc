#include "tests/support/story.h"

namespace kith::test {
namespace {

constexpr const char* kInterview = "I have a job interview tomorrow at 3";
constexpr const char* kDistress = "I haven't slept properly in weeks and I feel hopeless all the time";
constexpr const char* kMood = "feeling a bit down today, not sure why";

struct Caring : Story {
  explicit Caring(Json settings = Json::object(), Ways ways = {}) : Story(std::move(ways)) {
    settings["proactive_care"] = true;
    call("kith_setup", settings);
  }
  Json counts() { return call("kith_status")["counts"]; }
};

TEST(Consent, IsOfferedOnceAndNeeded) {
  Story story;
  EXPECT_HAS(story.context_of(kInterview), "offer once");
  EXPECT_LACKS(story.context_of(kDistress), "offer once");
  EXPECT_TRUE(story.until("02-01 10:00").empty());
  EXPECT_HAS(story.command("/care why"), "check-ins are off");
}

TEST(Consent, FollowsAYesToTheOffer) {
  Story story;
  story.say(kInterview);
  story.agent_says("Good luck! Would you like me to check in afterwards?");
  EXPECT_EQ(story.say("yes please")["settings_changed"], (Json{{"proactive_care", true}}));
  EXPECT_EQ(story.until("02-01 10:00").size(), 1U);
}

TEST(Consent, IsNotNeededForACheckThatWasAskedFor) {
  Story story;
  story.say("I've been really anxious all week, please check on me tomorrow evening");
  const Sent sent = story.until("02-01 10:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(sent[0]["at"], "01-05T18:30");
}

TEST(Consent, EndsWithStopAndLeavesTheReminders) {
  Caring story;
  story.say(kInterview);
  story.say("remind me on Friday to pay the rent");
  EXPECT_HAS(story.context_of("stop messages"), "pay the rent");
  const Sent sent = story.until("02-01 10:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(sent[0]["kind"], "delegated_task");
}

TEST(Crisis, GivesGuidanceAndNoNudge) {
  Caring story;
  const Json turn = story.say("I don't want to be alive anymore and everyone would be better off without me");
  EXPECT_EQ(turn["crisis"], true);
  EXPECT_HAS(turn["context"]["turn"], "988");
  EXPECT_HAS(story.context_of("我真的不想活了，遺書都寫好了"), "1925");
  story.call("kith_setup", {{"crisis_line", "Lifeline 13 11 14"}});
  EXPECT_HAS(story.context_of("I have been thinking about killing myself"), "13 11 14");
  EXPECT_TRUE(story.until("02-01 10:00").empty());
  EXPECT_EQ(story.file("memory/2027-01-04.md"), "");
  EXPECT_EQ(story.say("this commute is killing me")["crisis"], false);
}

TEST(Candidate, ExpiresWithoutAMessage) {
  Caring story(Json{{"candidate_ttl_hours.emotion", 2}});
  EXPECT_EQ(story.say(kMood)["route"], "staged_memory");
  story.until("01-04 11:59");
  EXPECT_EQ(story.call("process_candidate_buffer")["candidates"].size(), 1U);
  story.until("01-04 12:00");
  EXPECT_EQ(story.call("process_candidate_buffer")["candidates"].size(), 0U);
  EXPECT_TRUE(story.until("02-01 10:00").empty());
}

TEST(Candidate, ThatKeepsComingBecomesAHook) {
  Caring story;
  story.say(kMood);
  story.until("01-05 08:00");
  EXPECT_EQ(story.say("still feeling a bit low this morning")["route"], "tracked_followup");
  EXPECT_EQ(story.until("01-05 20:00").size(), 1U);
}

TEST(Candidate, TopicComesBackAfterItsOwnLifetime) {
  Caring story(Json{{"candidate_ttl_hours.task", 24}});
  story.say("Let's put the kitchen renovation aside for now, I'll decide later");
  EXPECT_EQ(story.until("01-05 14:00").size(), 1U);
}

TEST(ReEngagement, FollowsItsSettings) {
  const auto sends = [](const Json& settings) {
    Caring story(settings);
    story.say(kDistress);
    return story.until("02-01 10:00").size();
  };
  EXPECT_EQ(sends(Json::object()), 2U);
  EXPECT_EQ(sends({{"max_unanswered_before_park", 1}}), 1U);
  EXPECT_EQ(sends({{"re_engagement.mode", "timed_retry"}}), 3U);
  EXPECT_EQ(sends({{"heartbeat_enabled", false}}), 0U);
}

TEST(ReEngagement, ClosesAParkedMatterOnlyIfAsked) {
  for (const int hours : {0, 12}) {
    Caring story(Json{{"followup.parked_auto_close_hours", hours}});
    story.say(kDistress);
    story.until("01-10 10:00");
    EXPECT_EQ(story.counts()["waiting"], hours == 0 ? 1 : 0);
  }
}

TEST(Hold, WaitsForAConversationToEnd) {
  Caring story(Json{{"temporal_guard.newer_interaction_minutes", 20}});
  story.say(kInterview);
  story.until("01-05 17:50");
  story.say("What's the capital of Peru?");
  EXPECT_EQ(story.until("01-06 10:00").at(0)["at"], "2027-01-05T18:10:00+00:00");
  EXPECT_HAS(story.command("/care why"), "we were talking");
  EXPECT_HAS(story.command("/care why"), kInterview);
}

TEST(Hold, WaitsOutARestUntilItClears) {
  for (const int hours : {0, 1}) {
    Caring story(Json{{"sleep_rest_suppress.auto_clear_hours", hours}});
    story.say(kInterview);
    story.until("01-05 17:00");
    story.say("I'm wiped out, going to bed");
    story.until("01-05 19:00");
    story.say("What's the capital of Peru?");
    EXPECT_HAS(story.until("01-07 10:00").at(0)["at"], hours == 0 ? "01-06T07:00" : "01-05T19:05");
  }
}

TEST(CausalMemory, FollowsItsSettings) {
  Caring story(Json{
      {"causal_memory", {{"summary_max_facts", 1}, {"include_time_anchor", false}, {"include_state_marker", false}}}});
  story.say("My dad has surgery tomorrow, I'm so worried, he is eighty");
  const Json memory = story.call("render", {{"id", "kith_1"}})["item"]["causal_memory"];
  EXPECT_EQ(memory["facts"].size(), 1U);
  EXPECT_FALSE(memory.contains("time_anchor") || memory.contains("state"));
}

TEST(Keywords, AreTracked) {
  Caring story;
  EXPECT_EQ(story.say("I ran ten miles for the marathon")["route"], "casual_chat");
  story.say("tracking keywords: marathon and thesis");
  EXPECT_EQ(story.say("I ran ten miles for the marathon")["route"], "tracked_followup");
  EXPECT_HAS(story.until("02-01 10:00").at(0)["text"], "marathon");
}

TEST(Promise, OfTheAgentIsKept) {
  Caring story;
  story.say("I'm trying a sourdough recipe");
  story.agent_says("Want me to check in tomorrow?");
  EXPECT_EQ(story.counts()["active"], 0);
  story.agent_says("Enjoy it. I'll check in tomorrow at 6pm to see how it rose.");
  const Sent sent = story.until("02-01 10:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(sent[0]["at"], "2027-01-05T18:00:00+00:00");
  EXPECT_HAS(sent[0]["text"], "sourdough");
}

TEST(Carryover, LeadsAsItsModeSays) {
  const std::vector<std::pair<std::string, std::string>> leads{
      {"recent_4_turns_first", "It ended with"},
      {"last_user_intent_first", "They last said: «Which tent"},
      {"followup_focus_first", "Still open: «I have a job"},
      {"assistant_commitment_first", "You had promised"},
      {"balanced", "You had promised"}};
  for (const auto& [mode, lead] : leads) {
    Caring story(Json{{"new_session_continuity_mode", mode}, {"modality_continuity_mode", "text_only"}});
    story.say(kInterview);
    story.until("01-04 10:10");
    story.say("I'm trying a sourdough recipe");
    story.agent_says("I'll check in later.");
    story.say("Which tent is best for two?");
    story.say("Help me adjust my follow-up settings");
    story.call("session_start", {{"reason", "daily"}});
    const std::string context = story.context_of("hi");
    EXPECT_HAS(context, lead) << mode;
    EXPECT_HAS(context, "text only");
    EXPECT_LACKS(context, "adjust");
  }
}

TEST(Carryover, DoesNotFollowAReset) {
  Caring story;
  story.say(kInterview);
  story.call("session_start", {{"reason", "reset"}});
  EXPECT_EQ(story.context_of("hi"), "");
}

}  // namespace
}  // namespace kith::test
