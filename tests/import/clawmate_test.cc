#include "tests/import/support.h"

namespace kith::test {
namespace {

TEST(ClawMate, TheRelationshipGoesOnWhereItWas) {
  Move move;
  const Json result = move.import_from(move.clawmate);
  const Json status = move.companion();
  EXPECT_EQ(status["days"], 60);
  EXPECT_EQ(status["stage"], "passionate");
  EXPECT_EQ(status["persona"], "cool");
  EXPECT_EQ(status["automatic"], false);
  EXPECT_EQ(status["growth"], 0.45);
  EXPECT_EQ(status["warmth"], 0.85);
  EXPECT_EQ(status["romance"], false);
  EXPECT_EQ(status["profile"]["communicationStyle"]["verbosity"]["value"], "terse");
  EXPECT_EQ(status["profile"]["communicationStyle"]["emojiUsage"]["confidence"], "low");
  EXPECT_EQ(status["profile"]["activityPatterns"]["peakHours"]["value"][0], "21:00-22:00");
  EXPECT_EQ(status["profile"]["interests"], R"({"active": ["beekeeping", "cooking"], "dormant": ["fencing"]})"_json);
  EXPECT_EQ(move.settings()["timezone"], "Europe/Lisbon");
  EXPECT_EQ(move.settings()["wake_time"], "07:15");
  EXPECT_EQ(move.settings()["proactive_care"], false);
  EXPECT_EQ(move.item("hallway")["status"], "parked");
  EXPECT_EQ(result["skipped"].size(), 1) << result["text"];
  EXPECT_EQ(cause_of(result, "message_pool.json", "pools"), "pool");

  const Json shared = move.companion("memories");
  EXPECT_EQ(shared["insideJokes"][0]["joke"], "the admiral (a gull that took a sandwich)");
  EXPECT_EQ(shared["insideJokes"][0]["date"], "2026-11-18");
  EXPECT_EQ(shared["userStories"][0]["followedUp"], true);
  EXPECT_EQ(shared["giftList"][0]["item"], "a brass compass");
  EXPECT_EQ(shared["firsts"]["firstPersonalShare"], "2026-11-09");
  EXPECT_HAS(dump(shared["milestones"]), "2026-12-05");
  EXPECT_LACKS(dump(shared["milestones"]), "365days");
  EXPECT_HAS(dump(move.call("kith_recall", {{"query", "breakfast porridge"}})["results"]), "figs");
  EXPECT_HAS(move.context_of("hello"), "lighthouse");
}

TEST(ClawMate, OnlyTheAgreedGreetingsComeAtTheirTimes) {
  Move move;
  move.import_from(move.clawmate);
  const Sent sent = move.until("01-05 20:00");
  ASSERT_EQ(sent.size(), 2);
  EXPECT_EQ(sent[0]["kind"], "evening");
  EXPECT_EQ(sent[1]["kind"], "morning");
  EXPECT_LE(std::chrono::abs(at(sent[1]["at"]) - at("01-05 09:10")), 5min);
  for (const char* stale : {"darling", "hundred", "100"}) EXPECT_LACKS(sent[0]["text"], stale);

  Move silent;
  Move::edit(silent.user_file, "/chainConfig/enabledTypes", Json::array());
  silent.import_from(silent.clawmate);
  EXPECT_EQ(silent.until("01-10 10:00"), Sent());
}

TEST(ClawMate, WhatTheUserChoseInKithStays) {
  Move move;
  move.call("kith_setup", {{"timezone", "Asia/Tokyo"}, {"wake_time", "06:00"}});
  move.call("kith_companion", {{"action", "enable"}, {"persona", "chill"}, {"types", {"lunch"}}});
  const Json result = move.import_from(move.clawmate);
  EXPECT_EQ(move.settings()["timezone"], "Asia/Tokyo");
  EXPECT_EQ(move.settings()["sleep_time"], nullptr);
  EXPECT_EQ(move.companion()["persona"], "chill");
  EXPECT_EQ(move.companion()["types"], Json({"lunch"}));
  EXPECT_EQ(move.companion()["days"], 60);
  EXPECT_EQ(move.companion()["warmth"], 1);
  EXPECT_EQ(result["kept"].size(), 4);
  EXPECT_HAS(result["text"], "timezone = Asia/Tokyo (the old files have timezone = Europe/Lisbon)");
  EXPECT_HAS(result["text"], "/clawmate greetings morning evening");
}

TEST(ClawMate, AStopInKithOutranksOldConsent) {
  for (const bool before : {true, false}) {
    Move move;
    if (!before) move.import_all();
    move.command("/care stop");
    move.import_all();
    EXPECT_EQ(move.companion()["types"], Json::array());
    EXPECT_EQ(move.settings()["proactive_care"], false);
  }
  Move move;
  move.import_all();
  move.companion("disable");
  move.import_all();
  EXPECT_EQ(move.companion()["enabled"], false);
}

TEST(ClawMate, ReadsWhatAModelReallyWrites) {
  Move move;
  replace_file(move.user_file,
               "\xEF\xBB\xBF```json\r\n{ // profile\r\n"
               R"("active_persona": "Playful_Dark", "relationship_stage": "Steady", "firstChatDate": "",
               "first_chat_date": "2026年3月7日", /* was 1 */ "warmth": "70%", "totalConversations": "1,204",
               "lastInteraction": 1799000000000, "timezone": None, "language": "中文", "birthday": "June 9",
               "chainConfig": {"enabledTypes": "morning, random", "chains": {"morning": {"baseTime": "8:45 am"}}},
               "personaGrowth": {"playfulDark": {"growthLevel": "0.5"}, "高冷型": "12",},})"
               "\r\n```\r\nSaved!");
  replace_file(move.shared_file, R"({"inside_jokes": ["see http://x.test/a,] // 這個笑話"], "promises": null,
                                     "giftList": {"item": "風箏", "date": "March 7, 2026"}})");
  const Json result = move.import_from(move.clawmate);
  const Json status = move.companion();
  EXPECT_EQ(result["skipped"].size(), 1) << result["text"];
  EXPECT_EQ(status["persona"], "playful-dark");
  EXPECT_EQ(status["stage"], "steady");
  EXPECT_EQ(status["days"], 303);
  EXPECT_EQ(status["warmth"], 0.7);
  EXPECT_EQ(status["growth"], 0.5);
  EXPECT_EQ(status["types"], Json({"morning", "random"}));
  EXPECT_HAS(result["text"], "1204");
  EXPECT_HAS(result["text"], "08:45");
  EXPECT_HAS(result["text"], "你的生日：06-09");
  EXPECT_HAS(result["text"], "陪伴模式，以朋友的身分。戀愛");
  EXPECT_EQ(move.companion("memories")["insideJokes"][0]["joke"], "see http://x.test/a,] // 這個笑話");
  EXPECT_EQ(move.companion("memories")["giftList"][0]["date"], "2026-03-07");
}

TEST(ClawMate, ReportsWhatItCannotUseAndTakesTheRest) {
  Move move;
  replace_file(move.user_file, R"({"activePersona": "pirate", "firstChatDate": "2031-01-01", "daysSinceFirstChat": "40",
    "lastInteraction": "03/01/2027", "warmth": 7, "totalConversations": NaN, "timezone": "Mars/Olympus",
    "personaGrowth": [1], "petName": "Moss", "chainConfig": {"chains": {"morning": {"baseTime": "03:00"}}}})");
  replace_file(move.shared_file, R"({"promises": [{"date": "soon", "content": "a song"}, {"date": "2026-12-01"}]})");
  replace_file(move.clawmate / "message_pool.json", R"({"pools": {"morn)");
  const Json result = move.import_from(move.clawmate);
  for (const auto& [key, cause] : std::map<std::string, std::string>{{"activePersona", "unknown_value"},
                                                                     {"firstChatDate", "future"},
                                                                     {"lastInteraction", "ambiguous_date"},
                                                                     {"warmth", "out_of_range"},
                                                                     {"totalConversations", "not_a_number"},
                                                                     {"timezone", "refused"},
                                                                     {"personaGrowth", "not_an_object"},
                                                                     {"petName", "unknown_key"},
                                                                     {"chainConfig.chains.morning", "in_quiet"}})
    EXPECT_EQ(cause_of(result, "user_profile.json", key), cause) << key;
  EXPECT_EQ(cause_of(result, "shared_memories.json", "promises[0].date"), "not_a_date");
  EXPECT_EQ(cause_of(result, "shared_memories.json", "promises[1]"), "no_text");
  EXPECT_HAS(result["text"], "message_pool.json: it is not valid JSON");
  EXPECT_EQ(move.companion()["days"], 40);
  EXPECT_EQ(move.companion()["stage"], "passionate");
  EXPECT_EQ(move.companion("memories")["promises"][0]["content"], "a song");
}

TEST(ClawMate, AMendedFileIsPickedUpByTheNextRun) {
  Move move;
  const std::string whole = *read_file(move.user_file);
  replace_file(move.user_file, whole.substr(0, 200));
  EXPECT_EQ(cause_of(move.import_from(move.clawmate), "user_profile.json"), "unreadable");
  EXPECT_EQ(move.companion()["days"], 60);
  EXPECT_EQ(move.companion()["types"], Json::array());
  replace_file(move.user_file, whole);
  move.import_from(move.clawmate);
  EXPECT_EQ(move.companion()["types"], Json({"morning", "evening"}));
  EXPECT_EQ(move.companion()["growth"], 0.45);
}

TEST(ClawMate, ATemplateThatNobodyUsedTurnsNothingOn) {
  Move move;
  replace_file(move.user_file, R"({"activePersona": "gentle", "relationshipStage": "acquaintance", "warmth": 1.0,
    "daysSinceFirstChat": 0, "firstChatDate": "", "timezone": "Asia/Shanghai", "language": "zh"})");
  replace_file(move.shared_file, R"({"promises": [{"date": "", "content": "", "fulfilled": false}]})");
  std::filesystem::remove(move.clawmate / "message_pool.json");
  const Json result = move.import_from(move.clawmate);
  EXPECT_EQ(result["imported"], Json::array());
  EXPECT_EQ(result["skipped"].size(), 1);
  EXPECT_EQ(cause_of(result, "memory"), "never_used");
  EXPECT_EQ(move.companion()["enabled"], false);
}

TEST(ClawMate, ItsAddressIsUsedOnlyIfItIsTheOwners) {
  for (const std::string owner : {"telegram:11", "telegram:99"}) {
    Move move;
    move.host.call_as("host_report", {{"access", {{"owners", {owner}}}}}, {{"role", "host"}});
    const Json result = move.host.call_as("kith_import", {{"apply", true}}, Json::object())["result"];
    EXPECT_EQ(move.message_jobs().empty(), owner != "telegram:11");
    EXPECT_EQ(cause_of(result, "user_profile.json", "delivery"), owner == "telegram:11" ? "" : "not_owner");
  }
}

}  // namespace
}  // namespace kith::test
