#include "core/features/memory/notebook.h"
#include "tests/memory/support.h"

namespace kith::test {

TEST(MemoryJobs, ARepeatedPreferenceReachesIdentityUnasked) {
  MemoryStory story;
  for (const char* day : {"01-05 10:00", "01-07 10:00", "01-09 10:00"}) {
    story.until(day);
    for (const char* text :
         {"I prefer window seats", "We decided to ship on Fridays", "I am allergic to peanuts", "It rained"})
      story.remember(text);
  }
  story.until("01-11 10:00");
  EXPECT_FALSE(story.exists("memory/identity"));
  story.until("01-25 10:00");
  EXPECT_HAS(story.file("memory/identity/preferences.md"), "recurrence: 3");
  EXPECT_HAS(story.file("memory/identity/decisions.md"), "ship on Fridays");
  EXPECT_HAS(story.file("memory/identity/identity.md"), "peanuts");
  EXPECT_EQ(story.recalled("window seats", "layer"), Strings{"identity"});
  EXPECT_EQ(story.recalled("rained", "layer"), Strings{"episodic"});
  story.until("03-01 10:00");
  EXPECT_TRUE(story.host.jobs.empty());
  EXPECT_TRUE(story.host.log.empty());
}

TEST(MemoryJobs, RepeatsOnOneDayAreNotPromoted) {
  MemoryStory story;
  for (int i = 0; i < 3; ++i)
    story.remember("I prefer aisle seats", {{"layer", "semantic"}, {"time", "2026-12-20T10:00Z"}});
  EXPECT_EQ(story.job("promote")["counts"]["promoted"], 0);
}

TEST(MemoryJobs, ImportanceFollowsTheFiveSignalsAndAliases) {
  MemoryStory story;
  const std::string file = "memory/semantic/2027-01.md";
  story.write("memory/config/concept_aliases.json", "\xEF\xBB\xBF{\"pg\": \"postgres\"}");
  story.write(file, entry_text("a", "2027-01-03T10:00:00Z", "runs pg", "durability: foundational\n") +
                        entry_text("b", "2027-01-04T10:00:00Z", "Runs Postgres."));
  const std::string before = story.file(file);
  EXPECT_EQ(story.job("importance", true)["counts"]["updated"], 2);
  EXPECT_EQ(story.file(file), before);
  story.job("importance");
  EXPECT_HAS(story.file(file), "score_recurrence: 0.2500");
  EXPECT_HAS(story.file(file), "\nimportance: 0.75");  // 0.7 x 0.9 + 0.3 x 0.411
  EXPECT_EQ(story.job("importance")["counts"]["updated"], 0);
}

TEST(MemoryJobs, AnExistingWorkspaceIsPrunedToTheArchiveButForPinnedNotes) {
  MemoryStory story;
  const std::string old =
      "# My day\n" + replace_all(entry_text("a", "2026-10-01T10:00:00Z", "Saw a heron"), "0.90", "0.30");
  story.write("memory/episodic/2026-10-01.md", old);
  story.host.restart(story.host.now);
  story.until("01-05 10:00");
  EXPECT_EQ(story.file("archive/episodic/2026-10-01.md"), old);
  EXPECT_FALSE(story.exists("memory/episodic/2026-10-01.md"));
  story.remember("Saw an otter", {{"time", "2026-10-02T10:00Z"}});
  story.remember("Saw a stoat", {{"time", "2026-10-02T11:00Z"}, {"pinned", false}});
  story.until("01-06 10:00");
  EXPECT_EQ(story.recalled("saw"), Strings{"Saw an otter"});
  EXPECT_HAS(story.file("archive/episodic/2026-10-02.md"), "stoat");
}

TEST(MemoryJobs, AHeldLockSkipsAndAnExpiredNoteRetires) {
  MemoryStory story;
  story.remember("The gate code is on the fridge", {{"valid_until", "2027-01-05T12:00Z"}});
  {
    const memory::JobLock lock(story.workspace());
    EXPECT_EQ(story.job("extract")["skipped"], "lock_held");
  }
  story.until("01-06 04:00");
  EXPECT_HAS(story.file("archive/retired/episodic-2027-01-04.md"), "status: historical");
}

TEST(MemoryDrift, RetiresDownRanksAndCanBeUndone) {
  MemoryStory story;
  const auto old = story.remember("I live in Leeds");
  story.remember("I am allergic to peanuts");
  story.until("01-06 10:00");
  story.remember("I live in Bristol now");
  story.remember("I switched to dark mode instead, and no longer eat peanuts");
  story.until("01-11 10:00");
  EXPECT_EQ(story.recalled("live"), Strings{"I live in Bristol now"});
  EXPECT_EQ(story.recalled("live", "status", {{"include_historical", true}}), (Strings{"active", "historical"}));
  EXPECT_EQ(story.recalled("allergic").size(), 1);
  EXPECT_HAS(story.file("memory/drift-log.md"), "- 2027-01-10 SUPERSEDES new=mem:");
  story.call("kith_revise", {{"action", "restore"}, {"id", old}});
  story.job("drift");
  EXPECT_EQ(story.recalled("Leeds").size(), 1);
}

TEST(MemoryDrift, UnsurePairsGoToTheModelOnce) {
  for (const std::string answer : {R"({"1": "SUPERSEDES"})", "I cannot say"}) {
    int asked = 0;
    MemoryStory story(Ways{.model = [&](const Json& /*request*/) { return ++asked, answer; }});
    story.remember("The novel is half written", {{"time", "2026-12-01T10:00Z"}});
    story.remember("The novel went to print");
    story.job("drift", true);
    story.job("drift");
    EXPECT_EQ(asked, 1);
    EXPECT_EQ(story.recalled("novel").size(), answer.starts_with('{') ? 1 : 2);
  }
}

}  // namespace kith::test
