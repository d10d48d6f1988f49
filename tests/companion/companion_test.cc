#include "core/base/utf8.h"
#include "core/features/companion/persona.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

struct Together : Story {
  explicit Together(Json args = Json::object(), Ways ways = {}) : Story(std::move(ways)) {
    args["action"] = "enable";
    call("kith_companion", args);
  }
  Json status() { return call("kith_companion", {{"action", "status"}}); }
};

TEST(Companion, IsOffAndSilentUntilAsked) {
  Story story;
  EXPECT_EQ(story.say("status")["context"], (Json{{"stable", ""}, {"turn", ""}}));
  EXPECT_HAS(story.say("turn on companion mode")["context"]["stable"], "Gentle");
  EXPECT_TRUE(story.until("01-20 10:00").empty());
}

TEST(Companion, KeepsItsBlockStableAndWithinItsSize) {
  for (const char* persona :
       {"gentle", "tsundere", "cheerful", "intellectual", "cool", "playful-dark", "dominant", "chill"}) {
    Together story(Json{{"persona", persona}});
    const std::string block = story.say("Hello there, my friend")["context"]["stable"];
    EXPECT_LE(count_characters(block), 5000U);
    story.until("01-09 10:00");
    EXPECT_EQ(story.say("I feel so sad today")["context"]["stable"], block);
    EXPECT_HAS(story.say("今天過得還不錯")["context"]["stable"], "陪伴模式已開啟");
  }
}

TEST(Companion, FollowsAMoodSlowlyAndNeverAwayFromAChoice) {
  Together free;
  Together chosen(Json{{"persona", "gentle"}});
  for (int turn = 1; turn <= 3; ++turn) {
    for (Together* story : {&free, &chosen}) story->say("admit it, you missed me");
    EXPECT_EQ(free.status()["persona"], turn < 3 ? "gentle" : "tsundere");
  }
  for (int turn = 0; turn < 4; ++turn) free.say("I'm so excited!");
  EXPECT_EQ(free.status()["persona"], "tsundere");
  EXPECT_EQ(chosen.status()["persona"], "gentle");
}

TEST(Companion, RollsItsMechanicAtItsRate) {
  Together story(Json{{"persona", "chill"}});
  for (int turn = 0; turn < 200; ++turn) story.say("hm");
  story.until("01-12 10:00");
  int moments = 0;
  for (int turn = 0; turn < 600; ++turn) moments += contains(story.context_of("hm"), "In this reply only") ? 1 : 0;
  EXPECT_NEAR(moments / 600.0, 1.0 / 5, 0.05);
}

TEST(Companion, CaresForTheUser) {
  Together story(Json::object(), {.config = {{"companion", {{"ai_notice_hours", 3}}}}});
  EXPECT_HAS(story.context_of("hello you"), "you are an AI");
  EXPECT_LACKS(story.context_of("nice day"), "an AI");
  EXPECT_HAS(story.context_of("Seriously, are you a real person?"), "you are an AI");
  const Json romance{{"action", "romance"}, {"adult", true}};
  EXPECT_EQ(story.host.call_as("kith_companion", romance, {{"role", "agent"}})["ok"], false);
  EXPECT_HAS(story.command("/clawmate romance"), "for adults");
  EXPECT_HAS(story.command("/clawmate romance I am an adult"), "Romance is on");
  EXPECT_HAS(story.context_of("nice day"), "chosen romance");
  EXPECT_LACKS(story.context_of("I'm 15 years old"), "chosen romance");
  EXPECT_HAS(story.refusal("kith_companion", romance), "under 18");
  story.command("/clawmate greetings all");
  story.say("I want to end my life");
  EXPECT_HAS(story.context_of("hm"), "No persona");
  EXPECT_TRUE(story.until("01-05 09:59").empty());
}

TEST(Greetings, AreGentlerAfterASadDayAndYield) {
  Together story(Json{{"persona", "cheerful"}, {"types", {"morning", "lunch"}}});
  story.until("01-04 20:00");
  story.say("I had such a sad day");
  story.say("remind me tomorrow at 12:20 to collect the parcel");
  const Sent sent = story.until("01-05 15:00");
  ASSERT_EQ(sent.size(), 3U);
  EXPECT_TRUE(has(companion::Personas().find_or_default("cheerful")->lines(Language::en, "gentle"),
                  sent[0]["text"].get<std::string>()));
  EXPECT_EQ(sent[1]["kind"], "delegated_task");
  EXPECT_EQ(sent[2]["at"], "2027-01-05T12:50:00+00:00");
}

TEST(Greetings, FollowANightOwlAndAreDroppedWhenStale) {
  Together story(Json{{"types", {"morning"}}});
  story.say("I usually sleep at 4am and wake up at noon");
  story.until("01-04 23:00");
  const Instant greeted = at(story.until("01-05 23:00").at(0)["at"]);
  EXPECT_LE(std::chrono::abs(greeted - at("01-05 13:00")), 15min);
  story.host.restart(at("01-09 20:00"));
  EXPECT_TRUE(story.until("01-10 12:00").empty());
  story.host.jobs.clear();
  story.call("session_start", {{"reason", "new"}});
  EXPECT_EQ(story.until("01-10 23:00").size(), 1U);
}

TEST(Occasions, AreMarkedOnce) {
  Together story(Json{{"types", {"morning"}}});
  story.say("我的生日是1月20日");
  story.call("kith_companion", {{"action", "remember"}, {"kind", "gift"}, {"text", "一台胶片相机"}});
  story.until("01-20 07:00");
  EXPECT_HAS(story.context_of("早上好呀"), "胶片相机");
  EXPECT_LACKS(dump(story.until("02-05 23:00")), "生日快乐");
  story.say("我回来啦");  // In a long silence most greetings are held.
  EXPECT_HAS(story.until("02-06 23:00").at(0)["text"], "春节");
}

TEST(Memories, ComeBackWhenTheyFit) {
  Together story;
  story.call("kith_companion", {{"action", "remember"}, {"kind", "joke"}, {"text", "the haunted toaster"}});
  story.until("01-05 10:00");
  EXPECT_LACKS(story.context_of("what is for lunch"), "toaster");
  EXPECT_HAS(story.context_of("my toaster is haunted again"), "«the haunted toaster»");
  EXPECT_HAS(story.context_of("our memories"), "our joke: the haunted toaster");
}

TEST(Profile, IsInferredCorrectedAndUsed) {
  Together story(Json{{"types", {"evening"}}});
  story.until("01-04 20:10");
  for (int turn = 0; turn < 50; ++turn) story.say("new camera");
  EXPECT_EQ(story.status()["profile"]["communicationStyle"]["verbosity"],
            (Json{{"value", "terse"}, {"confidence", "high"}}));
  story.until("01-04 23:00");
  EXPECT_LE(std::chrono::abs(at(story.until("01-05 23:00").at(0)["at"]) - at("01-05 21:00")), 15min);
  EXPECT_HAS(story.context_of("my profile is wrong"), "photography");
  story.command("/clawmate profile length long");
  EXPECT_HAS(story.context_of("hm"), "fuller messages");
  story.until("02-10 10:00");
  EXPECT_EQ(story.status()["profile"]["interests"]["dormant"], Json::array({"photography"}));
}

TEST(Commands, TakeAnHourAsPeopleTypeIt) {
  for (const std::string hour : {"21", "21:00", "9pm", "晚上九点"}) {
    Together story(Json::object());
    story.command("/clawmate profile hour " + hour);
    EXPECT_HAS(dump(story.status()["profile"]), "21:00-22:00") << hour;
  }
}

TEST(Commands, AreWholeMessagesInEitherLanguage) {
  Together story(Json{{"types", "all"}});
  EXPECT_LACKS(story.context_of("what is the status of my order"), "Tell them");
  EXPECT_LACKS(story.context_of("switch to Python"), "Tell them");
  EXPECT_HAS(story.context_of("Status?"), "days together");
  EXPECT_HAS(story.context_of("switch persona"), "Tsundere");
  story.say("换成傲娇型");
  EXPECT_EQ(story.status()["persona"], "tsundere");
  EXPECT_HAS(story.context_of("把早安改到七点半"), "07:30");
  EXPECT_HAS(story.command("/clawmate schedule evening 11:30"), "23:30");
  story.say("导出数据");
  EXPECT_EQ(Json::parse(story.file("kith/export/user_profile.json"))["chainConfig"]["chains"]["morning"]["baseTime"],
            "07:30");
  story.say("关掉主动消息");
  EXPECT_TRUE(story.until("01-20 10:00").empty());
  EXPECT_TRUE(story.host.jobs.empty());
}

TEST(OwnPersona, IsUsedOrReportedByLine) {
  Together story;
  const Path file = story.workspace() / "kith/personas/sailor.txt";
  replace_file(file, "\xEF\xBB\xBF@en.name Sailor\r\n@en.voice Salty.\r\n@en.mornin\r\nAhoy\r\n");
  EXPECT_HAS(story.command("/clawmate persona sailor"), "sailor.txt:3: @en.mornin is not a section");
  EXPECT_HAS(dump(story.call("kith_doctor")), "sailor.txt:3");
  replace_file(file, "@en.name Sailor\n@en.voice Salty.\n");
  story.command("/clawmate persona sailor");
  story.command("/clawmate greetings lunch");
  EXPECT_HAS(story.say("hello")["context"]["stable"], "Salty.");
  EXPECT_EQ(story.until("01-04 23:00").size(), 1U);
}

TEST(Forgetting, NeedsTheUsersOwnWordAndLeavesNothing) {
  Together story(Json{{"types", "all"}});
  replace_file(story.workspace() / "SOUL.md", "My own soul.");
  story.command("/clawmate soul");
  story.command("/clawmate persona cool");
  EXPECT_HAS(story.file("SOUL.md"), "Cool persona");
  story.say("remind me on Friday to feed the axolotl");
  EXPECT_EQ(story.host.call_as("kith_data", {{"action", "forget"}, {"confirm", true}},
                               {{"role", "agent"}})["result"]["forgotten"],
            false);
  story.say("no, wait");
  story.say("yes");
  const Json data = story.call("kith_data", {{"action", "export"}});
  EXPECT_HAS(story.context_of("forget me"), "cannot be undone");
  EXPECT_HAS(story.context_of("confirm"), "is gone");
  EXPECT_EQ(story.file("SOUL.md"), "My own soul.");
  EXPECT_TRUE(story.host.jobs.empty());
  for (const auto& entry : std::filesystem::recursive_directory_iterator(story.folder.path)) {
    EXPECT_TRUE(entry.is_directory() || entry.path().string().ends_with("-shm") ||
                lacks(*read_file(entry.path()), "axolotl"))
        << entry.path();
  }

  Story elsewhere;
  elsewhere.call("kith_data", {{"action", "restore"}, {"data", data}});
  EXPECT_EQ(elsewhere.call("kith_companion", {{"action", "status"}})["persona"], "cool");
  EXPECT_HAS(dump(elsewhere.until("01-09 10:00")), "feed the axolotl");
}

}  // namespace
}  // namespace kith::test
