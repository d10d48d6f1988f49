#include "tests/import/support.h"

namespace kith::test {
namespace {

Json old_hook(int number, const std::string& type, Instant said, const std::string& words) {
  return {{"id", "HK-" + std::to_string(100 + number)},
          {"type", type},
          {"created_at", format_utc(said)},
          {"trigger_at", format_utc(said + 4h)},
          {"source_summary", words},
          {"status", "pending"}};
}

TEST(Continuity, BringsTheSettingsThatTheUserGave) {
  Move move;
  move.import_from(move.continuity);
  const Json settings = move.settings();
  const Json expected = R"({"timezone": "Europe/Lisbon", "sleep_time": "23:30", "wake_time": "07:15",
    "quiet_hours_start": "22:00", "quiet_hours_end": "08:00", "proactive_care": true, "proactive_interval_hours": 2.5,
    "dispatch.cap": 2, "new_session_continuity_mode": "balanced", "care_tone": "playful", "relationship": "friend",
    "emoji_forbidden": ["🙏"], "tracking_keywords": []})"_json;
  for (const auto& entry : expected.items()) EXPECT_EQ(settings[entry.key()], entry.value()) << entry.key();
  EXPECT_EQ(move.companion()["enabled"], false);
}

TEST(Continuity, ItsDefaultsAreNeitherChoicesNorConsent) {
  Move move;
  replace_file(move.settings_file, R"({"followup": {"enabled": true}, "dispatch": {"cap": 0},
    "proactive_chat": {"enabled": false, "quiet_hours": {"start": 6, "end": 12}},
    "routine_schedule": {"enabled": false, "timezone": "UTC", "sleep_time": "23:00", "wake_time": "07:00"}})");
  const Json result = move.import_from(move.continuity);
  EXPECT_EQ(move.call("kith_setup")["missing"].size(), 3);
  EXPECT_EQ(move.settings()["quiet_hours_start"], "23:00");
  EXPECT_EQ(cause_of(result, "settings.json", "dispatch.cap"), "refused");
  EXPECT_HAS(result["text"], "if you turn check-ins on");
  const Sent sent = move.until("01-20 10:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "bicycle");
}

TEST(Continuity, EachOpenMatterComesOnceAndOnlyThoseAheadAreSent) {
  Move move;
  const Json result = move.import_from(move.continuity);
  EXPECT_EQ(move.items().size(), 5) << result["text"];
  EXPECT_EQ(move.item("boat licence")["status"], "parked");
  EXPECT_EQ(move.item("shed roof")["kind"], "parked_topic");
  EXPECT_EQ(move.item("flat")["stage"], "candidate");
  EXPECT_EQ(cause_of(result, "hooks.json", "hooks[5]"), "nudge");
  EXPECT_EQ(cause_of(result, "candidate_buffer.json", "candidates[1]"), "not_direct");
  EXPECT_HAS(dump(move.call("kith_recall", {{"query", "hollow since the move"}})["results"]), "2026-09-01");

  const Sent sent = move.until("03-01 10:00");
  ASSERT_EQ(sent.size(), 2);
  EXPECT_EQ(at(sent[0]["at"]), at("01-04 18:00"));
  EXPECT_HAS(sent[0]["text"], "腳踝");
  // The time that the user named, for which Continuity had put four hours.
  EXPECT_EQ(at(sent[1]["at"]), at("01-08 15:00"));
  EXPECT_HAS(sent[1]["text"], "Reminder: collect the bicycle");
  EXPECT_EQ(move.items().size(), 1);
}

TEST(Continuity, ABacklogIsKeptAndNeverFired) {
  Move move;
  Json hooks = Json::array();
  const Strings types{"progress_followup", "emotional_followup", "health_followup", "self_commitment_followup"};
  for (int i = 0; i < 60; ++i)
    hooks.push_back(old_hook(i, types[i % 4], move.host.now - 5h - Hours(i * 7), "remind me to see to box" + dump(i)));
  replace_file(move.hooks_file, dump({{"hooks", hooks}}));
  std::filesystem::remove(move.continuity / "incidents.json");
  std::filesystem::remove(move.continuity / "candidate_buffer.json");
  EXPECT_HAS(move.import_from(move.continuity)["text"], "more, which --json lists");
  EXPECT_EQ(move.items().size(), 60);
  EXPECT_EQ(move.say("done")["closed"], Json::array());
  EXPECT_EQ(move.until("01-11 10:00"), Sent());
  move.host.restart(at("01-25 10:00"));
  EXPECT_EQ(move.until("03-01 10:00"), Sent());

  move.call("kith_track", {{"action", "move"}, {"id", move.item("box12")["id"]}, {"when", "in 2 hours"}});
  EXPECT_EQ(move.until("03-09 10:00").size(), 1);
}

TEST(Continuity, ATimeThatWasSetOnPurposeStands) {
  Move move;
  Json hook = old_hook(0, "progress_followup", move.host.now - 1h, "Remind me tomorrow to post the parcel");
  hook["trigger_at"] = "2027-01-05 16:45";
  Move::edit(move.hooks_file, "/hooks/-", hook);
  Move::edit(move.hooks_file, "/hooks/-",
             old_hook(1, "progress_followup", move.host.now - 2h, "Remind me in 20 minutes to feed the hens"));
  move.import_from(move.continuity);
  EXPECT_EQ(at(move.item("parcel")["due_at"]), at("01-05 16:45"));
  EXPECT_EQ(at(move.item("hens")["due_at"]), at("01-04 12:00"));
}

TEST(Continuity, WordsWithoutADateAreNotReadAsOfToday) {
  Move move;
  Move::edit(move.hooks_file, "/hooks/0/created_at", "the other day");
  EXPECT_EQ(cause_of(move.import_from(move.continuity), "hooks.json", "hooks[0].created_at"), "not_a_date");
  EXPECT_EQ(move.item("bicycle")["status"], "parked");
}

TEST(Continuity, AnEventThatIsStillAheadIsAskedAboutAfterIt) {
  Move move;
  Move::edit(move.hooks_file, "/hooks/-",
             old_hook(0, "health_followup", at("01-01 09:00"), "I have knee surgery on January 12 at 10am"));
  move.import_from(move.continuity);
  EXPECT_EQ(at(move.item("surgery")["due_at"]), at("01-12 13:00"));
}

TEST(Continuity, AHookWithoutWordsTakesThoseOfItsIncident) {
  Move move;
  for (const char* hook : {"/hooks/0", "/hooks/1"})
    Move::edit(move.hooks_file, hook + std::string("/source_summary"), nullptr);
  EXPECT_EQ(cause_of(move.import_from(move.continuity), "hooks.json", "hooks[1]"), "no_text");
  EXPECT_EQ(at(move.item("bicycle")["due_at"]), at("01-08 15:00"));
}

TEST(Continuity, FollowUpsThatWereOffStaySilent) {
  Move move;
  Move::edit(move.settings_file, "/followup/enabled", false);
  move.import_from(move.continuity);
  EXPECT_EQ(move.item("bicycle")["status"], "parked");
  EXPECT_EQ(move.until("01-20 10:00"), Sent());
}

TEST(Continuity, WhatKithTracksAlreadyIsNotDoubled) {
  Move move;
  move.say("Remind me on Friday at 3pm to collect the bicycle");
  move.import_from(move.continuity);
  EXPECT_EQ(move.items().size(), 5);
}

TEST(Continuity, AnIncidentWaitsUntilItsHookCanBeRead) {
  Move move;
  const std::string whole = *read_file(move.hooks_file);
  replace_file(move.hooks_file, "{");
  move.import_from(move.continuity);
  EXPECT_EQ(move.item("fern"), nullptr);
  replace_file(move.hooks_file, whole);
  move.import_from(move.continuity);
  EXPECT_EQ(move.items().size(), 5);
}

}  // namespace
}  // namespace kith::test
