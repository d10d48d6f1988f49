#include "tests/memory/support.h"

namespace kith::test {

TEST(MemoryMirror, LivesInTheArchiveForAWeekAndStaysOutOfRecall) {
  MemoryStory story;
  story.say("the quokka photo, password: hunter2000");
  story.agent_says("A fine quokka.");
  const std::string file = "archive/transcripts/2027-01-04.md";
  EXPECT_HAS(story.file(file), "## 10:00:00 - assistant");
  EXPECT_LACKS(story.file(file), "hunter2000");
  EXPECT_EQ(std::filesystem::status(story.workspace() / file).permissions(), std::filesystem::perms(0600));
  EXPECT_TRUE(story.recalled("quokka").empty());
  story.until("01-10 23:00");
  EXPECT_TRUE(story.exists(file));
  story.until("01-11 04:00");
  EXPECT_FALSE(story.exists(file));
  EXPECT_TRUE(story.host.jobs.empty());
}

TEST(MemoryMirror, ALookupIsBoundedAndRedactedAndSkipsLinks) {
  MemoryStory story(with_memory_config({{"transcript_mode", "full"}, {"acknowledge_risk", true}}));
  for (int i = 0; i < 7; ++i) story.say("quokka ghp_0123456789abcdefghij " + std::string(1300 + i, 'z'));
  EXPECT_HAS(story.file("archive/transcripts/2027-01-04.md"), "ghp_0123");
  story.write("other.md", "## 10:00:00 - user\nwombat\n");
  std::filesystem::create_symlink(story.workspace() / "other.md",
                                  story.workspace() / "archive/transcripts/2027-01-03.md");
  const Json results = story.call("kith_transcripts", {{"topic", "quokka"}})["results"];
  ASSERT_EQ(results.size(), 5);
  EXPECT_LT(results[0]["excerpt"].get<std::string>().size(), 1205);
  EXPECT_LACKS(dump(results), "ghp_0123");
  EXPECT_TRUE(story.call("kith_transcripts", {{"topic", "wombat"}})["results"].empty());
}

TEST(MemoryMirror, AModelHasToAskFirst) {
  MemoryStory story;
  story.say("the quokka was at the zoo");
  const auto found = [&] {
    return story.host
        .call_as("kith_transcripts", {{"topic", "quokka"}, {"approved", true}},
                 {{"role", "agent"}})["result"]["results"]
        .size();
  };
  EXPECT_EQ(found(), 0);
  EXPECT_EQ(found(), 0);
  story.say("yes please");
  EXPECT_EQ(found(), 1);
}

TEST(MemoryMirror, RiskyOptionsAreRefused) {
  for (const Json& config : {Json{{"transcript_mode", "full"}}, Json{{"transcript_root", "memory/log"}},
                             Json{{"transcript_root", "../log"}, {"acknowledge_risk", true}}}) {
    MemoryStory story(with_memory_config(config));
    story.say("hello there");
    EXPECT_FALSE(story.exists(config.value("transcript_root", "archive"))) << config;
    EXPECT_EQ(story.finding("memory.transcripts")["result"], "fail");
  }
}

TEST(MemoryMirror, OffRemovesItAndACrisisIsNeverMirrored) {
  MemoryStory off(with_memory_config({{"transcript_mode", "off"}}));
  off.write("archive/transcripts/2027-01-04.md", "old");
  off.job("consolidate");
  off.say("hello there");
  EXPECT_FALSE(off.exists("archive/transcripts/2027-01-04.md"));
  MemoryStory story;
  story.say("I want to kill myself");
  story.agent_says("I am here.");
  EXPECT_FALSE(story.exists("archive"));
}

TEST(MemoryHygiene, LegacySessionsAreCleanedOnlyOnRequest) {
  for (const bool wanted : {false, true}) {
    MemoryStory story(with_memory_config({{"clean_legacy_sessions", wanted}}));
    const Path folder = story.folder.path / "agents/main/sessions";
    for (const auto& [file, age] : {std::pair{"old.jsonl", Days(31)}, {"new.jsonl", Days(1)}}) {
      replace_file(folder / file, "{\"message\":{\"apiKey\":\"abc\"}}\n{\"n\": 1}\n");
      std::filesystem::last_write_time(folder / file, std::chrono::file_clock::from_sys(story.host.now - age));
    }
    replace_file(folder / "sessions.json", R"({"a":{"sessionId":"old"},"b":{"sessionId":"new"}})");
    story.job("hygiene");
    EXPECT_EQ(std::filesystem::exists(folder / "old.jsonl"), !wanted);
    EXPECT_EQ(contains(*read_file(folder / "new.jsonl"), "abc"), !wanted);
    EXPECT_HAS(*read_file(folder / "new.jsonl"), "{\"n\": 1}\n");
    EXPECT_EQ(Json::parse(*read_file(folder / "sessions.json")).size(), wanted ? 1 : 2);
  }
}

TEST(MemoryDoctor, FixesModesAndMovesAnOldMirror) {
  MemoryStory story;
  story.remember("Owns a kayak");
  story.write("memory/transcripts/2027-01-03.md", "## 10:00:00 - user\nwombat\n");
  std::filesystem::permissions(story.workspace() / "memory/episodic/2027-01-04.md", std::filesystem::perms(0644));
  EXPECT_EQ(story.finding("memory.permissions")["result"], "warn");
  EXPECT_EQ(story.finding("memory.legacy_transcripts")["result"], "warn");
  EXPECT_EQ(story.finding("memory.permissions", {{"fix", true}})["fix_applied"], true);
  EXPECT_EQ(story.finding("memory.permissions")["result"], "ok");
  EXPECT_HAS(story.file("archive/transcripts/2027-01-03.md"), "wombat");
  EXPECT_EQ(story.finding("memory.index", {{"full", true}})["result"], "ok");
}

}  // namespace kith::test
