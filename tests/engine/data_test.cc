#include <algorithm>

#include "tests/claworld/scenario.h"
#include "tests/style/writers.h"

namespace kith::test {
namespace {

Json export_of(Story& story, const std::string& person = "owner") {
  return story.host.call("kith_data", {{"action", "export"}}, person)["result"];
}

Json restoring(const Json& data, bool replace = false) {
  return {{"action", "restore"}, {"data", data}, {"confirm", replace}};
}

/// The files under a folder whose bytes hold the word.
Strings files_with(const Path& folder, std::string_view word) {
  Strings found;
  for (const auto& each : std::filesystem::recursive_directory_iterator(folder)) {
    // Closing a descriptor of the shared memory file would drop SQLite's locks.
    if (each.is_regular_file() && !each.path().string().ends_with("-shm") && contains(*read_file(each), word))
      found.push_back(each.path().lexically_relative(folder));
  }
  return found;
}

/// Every part learns something of the owner, always with the word "axolotl" in it.
void live_a_while(Scenario& s) {
  Story& story = s.story;
  story.call("kith_setup", {{"timezone", "Europe/Lisbon"}, {"proactive_care", true}, {"use_case", "axolotl care"}});
  story.call("kith_companion", {{"action", "enable"}, {"persona", "cool"}});
  story.command("/clawmate soul");
  story.call("kith_companion", {{"action", "remember"}, {"kind", "joke"}, {"text", "the axolotl in a hat"}});
  story.say("remind me in 5 minutes to feed the axolotl");
  story.say("remind me on March 1 at 9am to weigh the axolotl");
  story.agent_says("Your axolotl is in good hands.");
  for (const char* home : {"The axolotl keeper lives in Porto", "The axolotl keeper moved to Lisbon"}) {
    story.call("kith_remember", {{"text", home}, {"layer", "semantic"}});
    story.until(story.host.now + 1h);
  }
  story.call("kith_style", {{"action", "learn"},
                            {"channel", "sms"},
                            {"consent", true},
                            {"samples", messages_of({"hey axolotl is fine @", "ok see u @"}, {"mon", "tue", "wed"})}});
  s.receive(delivery("d1", "Does your human keep an axolotl?"));
  s.work();
  s.manage(notification("conversation_ended", "n1", {{"chatRequestId", "req_1"}}), [&] {
    s.act("claworld_report_to_human", {{"reportText", "Someone asked about your axolotl."}});
  });
  story.until("01-06 12:00");
  story.call("kith_maintain", {{"job", "drift"}});
}

TEST(Data, AnExportRestoresWholeOnAnotherMachine) {
  Scenario here;
  live_a_while(here);
  const Json data = export_of(here.story);
  Scenario there;
  there.story.host.now = here.story.host.now;
  there.story.call("kith_data", restoring(Json::parse(dump(data))));

  const Json again = export_of(there.story);
  EXPECT_EQ(again["files"], data["files"]);
  for (const char* table : {"items", "item_terms", "sends", "claworld_lines", "claworld_reports"}) {
    EXPECT_FALSE(data["tables"][table].empty()) << table;
    EXPECT_EQ(again["tables"][table], data["tables"][table]) << table;
  }
  for (const char* file : {"SOUL.md", "USER.md", "memory/2027-01-04.md"}) {
    EXPECT_NE(here.story.file(file), "");
    EXPECT_EQ(there.story.file(file), here.story.file(file));
  }
  for (const auto& [tool, args] : std::vector<std::pair<std::string, Json>>{
           {"kith_setup", Json::object()},
           {"kith_companion", {{"action", "memories"}}},
           {"kith_recall", {{"query", "axolotl keeper"}, {"include_historical", true}}},
           {"kith_style", {{"action", "check"}, {"channel", "sms"}, {"text", "see u soon"}}}}) {
    EXPECT_EQ(there.story.call(tool, args), here.story.call(tool, args)) << tool;
  }
  EXPECT_HAS(dump(there.story.until("03-02 00:00")), "weigh the axolotl");
}

TEST(Data, ForgettingLeavesNoByteOfThePersonAndAllThatKithDidNotWrite) {
  Scenario s;
  const Strings own{"MEMORY.md", "SOUL.md", "memory/2027-01-04.md", "memory/semantic/shopping.md",
                    ".claworld/mine.txt"};
  for (const auto& file : own) replace_file(s.story.workspace() / file, "My own words.\n");
  replace_file(s.story.workspace() / "memory/config/concept_aliases.json", "{}");
  live_a_while(s);
  s.story.say("remind me on March 3 at 9am to walk the ferret", "guest");
  s.story.command("/clawmate export");
  EXPECT_GT(files_with(s.story.folder.path, "axolotl").size(), 8U);

  s.story.say("forget me");
  EXPECT_HAS(s.story.context_of("confirm"), "is gone");
  s.story.agent_says("Goodbye to you and your axolotl.");
  EXPECT_EQ(files_with(s.story.folder.path, "axolotl"), Strings());
  for (const auto& file : own) EXPECT_EQ(s.story.file(file), "My own words.\n") << file;
  EXPECT_EQ(s.story.file("memory/config/concept_aliases.json"), "{}");
  EXPECT_TRUE(std::none_of(s.story.host.jobs.begin(), s.story.host.jobs.end(),
                           [](const auto& job) { return job.person == "owner"; }));
  const Sent sent = s.story.until("04-01 00:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(sent[0]["person"], "guest");
}

TEST(Data, ARestoreBesideOtherPeopleTakesNeitherTheirIdsNorTheOldRoute) {
  Story here;
  here.say("remind me in 5 minutes to stretch");
  here.say("remind me on Friday at 9am to call the bank");
  here.say("remind me on Friday at 11am to renew the passport");
  here.until("01-04 11:00");
  Story there;
  there.say("remind me in 5 minutes to boil eggs");
  there.say("remind me on Friday at 10am to water the ferns");
  there.until("01-04 11:00");

  EXPECT_EQ(there.host.call("kith_data", restoring(export_of(here)), "guest")["ok"], true);
  EXPECT_EQ(there.say("I renewed the passport already", "guest")["closed"].size(), 1U);
  Strings sent;
  for (const Json& message : there.until("01-20 00:00"))
    sent.push_back(message["person"].get<std::string>() + " " + message["text"].get<std::string>());
  EXPECT_EQ(sent, (Strings{"guest Reminder: call the bank", "owner Reminder: water the ferns"}));
}

TEST(Data, ARestoreReplacesOnlyWhenToldTo) {
  Story here;
  here.call("kith_remember", {{"text", "Plays the oboe"}});
  Story there;
  there.call("kith_remember", {{"text", "Plays the tuba"}, {"time", "2026-12-01T10:00:00Z"}});
  EXPECT_HAS(there.refusal("kith_data", restoring(export_of(here))), "already knows");
  there.call("kith_data", restoring(export_of(here), true));
  const Json found = there.call("kith_recall", {{"query", "plays"}})["results"];
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0]["text"], "Plays the oboe");
}

TEST(Data, ADamagedExportChangesNothing) {
  Story story;
  story.say("remind me on Friday at 9am to call the bank");
  story.call("kith_setup", {{"timezone", "Asia/Tokyo"}});
  story.call("kith_remember", {{"text", "Plays the oboe"}});
  const Json good = export_of(story);
  for (const auto& [place, value] : std::vector<std::pair<std::string, Json>>{
           {"/tables/items/0/body", "{"},
           {"/tables/items/0/kind", nullptr},
           {"/tables/documents", 7},
           {"/tables/documents/-", {{"name", "companion"}, {"body", R"({"enabled": true, "bond": 4})"}}},
           {"/files/traces/..~1..~1SOUL", "x"},
           {"/files/memory/..~1outside.md", "x"}}) {
    Json bad = good;
    bad[Json::json_pointer(place)] = value;
    EXPECT_HAS(story.refusal("kith_data", restoring(bad, true)), "nothing has changed") << place;
    EXPECT_EQ(export_of(story)["files"], good["files"]) << place;
    EXPECT_EQ(export_of(story)["tables"]["items"], good["tables"]["items"]) << place;
  }
  EXPECT_HAS(dump(story.until("01-09 00:00")), "call the bank");
}

TEST(Data, AnExportThatLacksAValueIsRefusedInPlainWords) {
  Story story;
  story.say("remind me on Friday at 9am to call the bank");
  Json bad = export_of(story);
  bad["tables"]["documents"][0].erase("name");
  bad["person"] = "someone else";
  const std::string refusal = story.refusal("kith_data", restoring(bad, true));
  EXPECT_HAS(refusal, "a value is missing");
  EXPECT_LACKS(refusal, "json.exception");
}

TEST(Data, ADamagedExportLeavesThePersonaFiles) {
  Story story;
  story.call("kith_companion", {{"action", "enable"}, {"persona", "cool"}});
  story.command("/clawmate export");
  const Strings before = files_with(story.workspace(), "");
  Json bad = export_of(story);
  bad["files"]["memory"]["memory/semantic/2027-01.md"] = {{"hex", "zz"}};
  EXPECT_HAS(story.refusal("kith_data", restoring(bad, true)), "nothing has changed");
  EXPECT_EQ(files_with(story.workspace(), ""), before);
}

TEST(Data, ARestoreBesideOtherPeopleMovesIdsInDocumentsThatItDoesNotKnow) {
  Story here;
  here.say("remind me in 5 minutes to stretch");
  here.say("remind me on Friday at 9am to call the bank");
  here.until("01-04 10:06");
  Json data = export_of(here);
  data["tables"]["documents"].push_back({{"name", "later"}, {"body", R"({"about":[{"id":"kith_2"}],"count":2})"}});
  Story there;
  there.say("remind me on Friday at 10am to water the ferns");
  there.until("01-04 10:06");
  EXPECT_EQ(there.host.call("kith_data", restoring(data), "guest")["ok"], true);

  const std::string restored = dump(export_of(there, "guest")["tables"]);
  EXPECT_HAS(restored, R"([{\"id\":\"kith_2002\"}],\"count\":2})");
  EXPECT_LACKS(restored, "kith_1");
  EXPECT_EQ(there.say("done", "guest")["closed"], Json::array({"kith_2001"}));
  EXPECT_HAS(dump(there.until("01-09 00:00")), "call the bank");
}

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char each : ascii) bytes += {each, '\0'};
  return bytes;
}

TEST(Data, ANoteFileInAnotherEncodingIsNeverAddedToAndKeepsItsBytes) {
  const std::string file = "memory/episodic/2027-01-04.md";
  for (const std::string& bytes : {as_utf16("My day\r\n"), std::string("Ren\xe9 visits K\xf6ln\n"),
                                   std::string("\xff\xfe\x60\x4f\x7d\x59"), std::string("\xc4\xe3\xba\xc3\n")}) {
    Story here;
    replace_file(here.workspace() / file, bytes);
    EXPECT_HAS(here.refusal("kith_remember", {{"text", "Went skating"}}), "2027-01-04.md is not UTF-8");
    EXPECT_EQ(here.file(file), bytes);
    Story there;
    there.call("kith_data", restoring(Json::parse(dump(export_of(here)))));
    EXPECT_EQ(there.file(file), bytes);
  }
}

TEST(Data, ForgettingTakesOnlyKithsNotesFromAFileOfOnesOwn) {
  const std::string file = "memory/episodic/2027-01-04.md";
  const std::string head = "# Monday\n\nA quiet start.\n";
  const std::string tail = "\nThen it rained.\n";
  for (const bool wide : {false, true}) {
    Story story;
    replace_file(story.workspace() / file, head);
    story.call("kith_remember", {{"text", "Bought a kite\n\nThe kite is red"}});
    story.call("kith_remember", {{"text", "Lost a glove"}});
    const std::string text = story.file(file) + tail;
    EXPECT_HAS(text, "kite is red");
    replace_file(story.workspace() / file, wide ? as_utf16(text) : text);
    replace_file(story.workspace() / "memory/identity/preferences.md", "Tea, no sugar.\n");
    story.call("kith_data", {{"action", "forget"}, {"confirm", true}});
    EXPECT_EQ(story.file(file), wide ? as_utf16(head + tail) : head + tail);
    EXPECT_EQ(story.file("memory/identity/preferences.md"), "Tea, no sugar.\n");
  }
}

TEST(Withdrawal, LeavesNoJobAndLosesNoReminder) {
  Story story;
  story.say("remind me in 5 minutes to stretch");
  story.host.client().call("withdraw_jobs", Json::object(), {{"role", "host"}});
  EXPECT_TRUE(story.host.jobs.empty());
  story.host.restart(at("01-04 10:20"));
  EXPECT_HAS(dump(story.host.take_sent()), "stretch");
  EXPECT_EQ(story.host.log, Strings());
}

}  // namespace
}  // namespace kith::test
