#include "tests/support/story.h"

namespace kith::test {
namespace {

TEST(Settings, ComeFromPlainSpeech) {
  const std::vector<std::pair<std::string, Json>> cases{
      {"I live in Toronto, go to bed at 11:30 and get up at 7",
       {{"timezone", "America/Toronto"}, {"sleep_time", "23:30"}, {"wake_time", "07:00"}}},
      {"[Mon 2027-01-04 10:00 GMT+0] my timezone is GMT+8", {{"timezone", "UTC+08:00"}}},
      {"把勿擾改成早上六點到下午兩點半", {{"quiet_hours_start", "06:00"}, {"quiet_hours_end", "14:30"}}},
      {"半夜不要主動關心我", {{"quiet_hours_start", "00:00"}}},
      {"Help me make follow-up quieter after midnight", {{"quiet_hours_start", "00:00"}}},
      {"turn proactive check-ins on, checking in every 2 hours, retrying after 30 minutes, stopping after 2 unanswered "
       "check-ins",
       {{"proactive_care", true},
        {"proactive_interval_hours", 2},
        {"retry_after_hours", 0.5},
        {"max_unanswered_before_park", 2}}},
      {"Treat me as a friend, I mainly use you for coding", {{"relationship", "friend"}, {"use_case", "developer"}}},
      {"use the last user intent after /new", {{"new_session_continuity_mode", "last_user_intent_first"}}},
      {"新對話承接改成最近 4 輪摘要", {{"new_session_continuity_mode", "recent_4_turns_first"}}},
      {"preserve voice or image discussion when supported", {{"modality_continuity_mode", "preserve_when_supported"}}},
      {"never use 😂 or 🔥", {{"emoji_forbidden", {"😂", "🔥"}}}},
      {"turn off the heartbeat", {{"heartbeat_enabled", false}}},
      {"my son goes to bed at 7 and wakes at 5", Json::object()},
      {"I went to bed at 3 last night", Json::object()},
      {"what time zone is Lisbon in?", Json::object()}};
  Story story;
  for (const auto& [text, changes] : cases) {
    const Json turn = story.say(text);
    EXPECT_EQ(turn["settings_changed"], changes) << text;
    EXPECT_EQ(turn["route"], "casual_chat") << text;
  }
}

TEST(Settings, AreReadTheWayRoundTheyWereSaid) {
  const auto quiet = [](const char* start, const char* end) {
    return Json{{"quiet_hours_start", start}, {"quiet_hours_end", end}};
  };
  const std::vector<std::pair<std::string, Json>> cases{
      {"Only message me between 9 and 5", quiet("17:00", "09:00")},
      {"only text me from 8am to 10", quiet("22:00", "08:00")},
      {"only ping me after 10am", {{"quiet_hours_end", "10:00"}}},
      {"只在早上九点到下午六点给我发消息", quiet("18:00", "09:00")},
      {"勿擾關掉", quiet("00:00", "00:00")},
      {"please turn off quiet hours", quiet("00:00", "00:00")},
      {"Stop checking on me after two unanswered messages", {{"max_unanswered_before_park", 2}}},
      {"I am in Lisbon now", {{"timezone", "Europe/Lisbon"}}},
      {"oh, I'm on Pacific time by the way", {{"timezone", "America/Los_Angeles"}}},
      {"你是我的朋友", {{"relationship", "friend"}}},
      {"could you be a bit warmer?", {{"care_tone", "warm"}}}};
  Story story;
  for (const auto& [text, changes] : cases) EXPECT_EQ(story.say(text)["settings_changed"], changes) << text;
}

TEST(Settings, StayAsTheyAreInSmallTalk) {
  Story story;
  for (const char* text :
       {"remind me what time zone arizona is in", "Feel free to reach out if you have questions",
        "Bowling would be fun", "grey is more neutral", "stay warm out there", "be gentle with yourself",
        "I should start reaching out to old friends", "I love your playful style",
        "I live in a flat and dream of Paris", "it was quiet after 9 at the bar", "我应该多主动联系朋友",
        "以后的日子会轻松的", "他对我很温柔", "這家店的風格很溫暖"}) {
    const Json turn = story.say(text);
    EXPECT_EQ(turn["settings_changed"], Json::object()) << text;
    EXPECT_LACKS(turn["context"]["turn"], "kith_setup") << text;
  }
}

TEST(Settings, AreHandedOverWhereTheRulesCannotAccountForAll) {
  Story story;
  const Json before = story.call("kith_setup");
  for (const char* text :
       {"No more playful tone", "don't message me before 10am on weekends", "set my time zone to Narnia",
        "quiet hours 10pm to 7am and 1pm to 2pm", "be more playful, and change my time zone", "just landed in Tokyo",
        "I'm on Paris time for a while", "勿擾時段幫我改晚一點",
        "The rents here are a scandal and the trams never run. I moved to Lisbon two winters ago, and I regret it.",
        "落地巴黎了"}) {
    const Json turn = story.say(text);
    EXPECT_EQ(turn["handed_over"], true) << text;
    EXPECT_HAS(turn["context"]["turn"], "kith_setup") << text;
  }
  EXPECT_EQ(story.call("kith_setup"), before);
}

TEST(Settings, HoursWithoutMessagesAreNotTakenForAPause) {
  for (const char* text : {"周末早上十点前别给我发消息", "禮拜天9點前不要吵我"}) {
    Story story;
    EXPECT_EQ(story.say(text)["handed_over"], true) << text;
    EXPECT_LACKS(dump(story.call("kith_boundary", {{"action", "list"}})), "pause") << text;
  }
}

TEST(Settings, AreNotChangedForGoodByAWishForSomeHoursOfPeace) {
  for (const char* text : {"no texts until 4", "leave me alone until 5pm", "leave me be till 11", "下午两点之前别吵我",
                           "no pings until 10:30", "don't text me after 8pm, I have a dinner party",
                           "今晚九点之后别给我发消息", "三点到五点别吵我 我有个会"}) {
    Story story;
    const Json turn = story.say(text);
    EXPECT_TRUE(turn["settings_changed"].empty()) << text;
    EXPECT_TRUE(turn["handed_over"] == true || contains(dump(turn["context"]), "Boundary set")) << text;
  }
  EXPECT_EQ(Story().say("don't text me before 9")["settings_changed"], (Json{{"quiet_hours_end", "09:00"}}));
}

TEST(Settings, AreNotChangedByARetoldWishOrOneAboutASingleSubject) {
  for (const char* text : {"I told my landlord don't text me after 8pm", "don't ping me after 6pm about work",
                           "stop checking in about my running", "I told my ex-wife stop messaging me",
                           "我跟客户说了晚上八点以后别给我发消息"}) {
    Story story;
    const Json turn = story.say(text);
    EXPECT_TRUE(turn["settings_changed"].empty()) << text;
    EXPECT_EQ(turn["handed_over"], true) << text;
  }
}

TEST(Settings, AreChangedByAWishThatGivesItsReason) {
  for (const char* text :
       {"don't message me from 10pm until 10am", "don't message me after 10pm, I have a kid",
        "my doctor says I need more sleep, set quiet hours 10pm to 7am", "我有个孩子，晚上10点以后别给我发消息"})
    EXPECT_EQ(Story().say(text)["settings_changed"].value("quiet_hours_start", ""), "22:00") << text;
  EXPECT_EQ(Story().say("my wife says you're annoying. stop messaging me")["settings_changed"]["proactive_care"],
            false);
}

TEST(Settings, QuietHoursInTheDaytimeLeaveTheNightQuiet) {
  Story story;
  story.call(
      "kith_setup",
      {{"timezone", "UTC"}, {"proactive_care", true}, {"quiet_hours_start", "13:00"}, {"quiet_hours_end", "15:00"}});
  story.until("01-04 22:00");
  story.say("my mum is in the ER");
  EXPECT_TRUE(story.until("01-05 07:00").empty());
  EXPECT_EQ(story.until("01-05 12:00").size(), 1);
}

TEST(Settings, AreGuidedInSevenLanguages) {
  Story story;
  for (const char* text :
       {"幫我調整關心設定", "帮我调整关心设置", "Help me adjust my follow-up settings", "フォローアップ設定を調整して",
        "Hilf mir, meine Follow-up-Einstellungen anzupassen", "Aiutami a regolare le impostazioni di follow-up",
        "Ayúdame a ajustar mi configuración de seguimiento", "change my schedule", "改時區"}) {
    EXPECT_HAS(story.context_of(text), "kith_setup") << text;
  }
}

TEST(Settings, RefuseBadInputWhole) {
  Story story;
  const Json before = story.call("kith_setup");
  EXPECT_HAS(story.refusal("kith_setup", {{"wake_time", "08:00"}, {"sleep_time", "25:99"}}), "sleep_time: \"25:99\"");
  EXPECT_HAS(story.refusal("kith_setup", {{"timezone", "Mars/Base"}}), "unknown time zone");
  EXPECT_HAS(story.refusal("kith_setup", {{"proactive_care", "yes"}}), "proactive_care must be of type boolean");
  EXPECT_HAS(story.refusal("kith_setup", {{"bedtime", "22:00"}}), "bedtime is not a known field");
  EXPECT_HAS(story.refusal("intercept_message", {{"text", std::string(200'001, 'a')}}), "at most 200000");
  EXPECT_EQ(story.call("kith_setup"), before);
}

TEST(Settings, FinishOnboardingAndKeepTheUsersFile) {
  Story story;
  replace_file(story.workspace() / "SKILL_ONBOARD.md", "Ask me things.");
  replace_file(story.workspace() / "USER.md", "- **Timezone:** mine\n");
  EXPECT_HAS(story.context_of("hello"), "SKILL_ONBOARD.md");
  EXPECT_EQ(story.call("kith_setup", {{"timezone", "Asia/Tokyo"}, {"sleep_time", "23:00"}})["missing"],
            Json::array({"wake_time"}));
  story.say("I wake up at 7am");
  EXPECT_FALSE(std::filesystem::exists(story.workspace() / "SKILL_ONBOARD.md"));
  EXPECT_TRUE(story.file("USER.md").starts_with("- **Timezone:** mine\n"));
  EXPECT_HAS(story.file("USER.md"), "- wake_time: 07:00");
}

TEST(Care, ListsClosesMovesAndExplains) {
  Story story;
  story.say("remind me at 5pm to call the bank");
  story.say("remind me at 6pm to feed the cat");
  EXPECT_HAS(story.command("/care status"), "#1 call the bank · Mon 4 Jan, 17:00");
  EXPECT_HAS(story.command("/care done"), "Which one?");
  EXPECT_EQ(story.command("/care done bank"), "Done: call the bank");
  EXPECT_HAS(story.command("/care snooze 2 tomorrow"), "Tue 5 Jan, 18:00");
  EXPECT_HAS(story.command("/care snooze 2 whenever"), "can't read");
  EXPECT_EQ(story.until("01-05 18:00").size(), 1U);
  EXPECT_HAS(story.command("/care snooze 20 minutes"), "18:20");
  EXPECT_HAS(story.command("/care why 2"), "because you asked for it");
  EXPECT_HAS(story.command("/care stop"), "feed the cat");
  EXPECT_HAS(story.command("/care stop all"), "(1)");
  EXPECT_TRUE(story.until("02-01 10:00").empty());
  EXPECT_HAS(story.command("/care 記憶"), "記憶");
  EXPECT_HAS(story.command("/care 功能"), "/new");
  EXPECT_HAS(story.command("/care config"), "quiet hours 23:00–07:00");
  EXPECT_HAS(story.command("/care nonsense"), "/care list");
}

}  // namespace
}  // namespace kith::test
