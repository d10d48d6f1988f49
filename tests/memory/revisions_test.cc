#include "tests/memory/reading_story.h"

namespace kith::test {
namespace {

Json note_row(MemoryStory& story) {
  return story.call("kith_overview", {{"sections", {"memory"}}})["memory"]["rows"][0];
}

}  // namespace

TEST(MemoryRevisions, CopiesFollowAnEditByHand) {
  MemoryStory story;
  story.remember("I live in Ely");
  story.remember("I prefer rye bread");
  story.until("01-04 12:30");
  const std::string file = "memory/episodic/2027-01-04.md";
  EXPECT_HAS(story.file("memory/semantic/2027-01.md"), "Ely");
  story.write(file, replace_all(story.file(file), "in Ely", "in Wells"));
  EXPECT_EQ(story.recalled("live"), Strings{"I live in Wells"});
  EXPECT_LACKS(story.file("memory/semantic/2027-01.md"), "Ely");
  story.write(file, story.file(file).substr(story.file(file).rfind("### mem:")));
  EXPECT_TRUE(story.recalled("live").empty());
  EXPECT_EQ(files_holding(story.workspace(), "Wells"), Strings{});
  std::filesystem::remove(story.workspace() / file);
  EXPECT_EQ(story.recalled("rye", "status", {{"include_historical", true}}), Strings{"historical"});
}

TEST(MemoryRevisions, ABrokenEntryDoesNotTakeItsCopyWithIt) {
  MemoryStory story;
  story.remember("I live in Ely");
  story.until("01-04 12:30");
  const std::string file = "memory/episodic/2027-01-04.md";
  story.write(file, replace_all(story.file(file), "---", ""));
  EXPECT_EQ(story.recalled("live"), Strings{"I live in Ely"});
}

TEST(MemoryRevisions, SignsTellNotesApart) {
  MemoryStory story;
  story.remember("I use C");
  story.call("kith_revise", {{"action", "retire"}, {"id", story.remember("I use C++")}});
  EXPECT_EQ(story.recalled("use C"), Strings{"I use C"});
  const auto minus = story.remember("blood type A-");
  for (const auto& id : {story.remember("blood type A+"), minus})
    story.call("kith_revise", {{"action", "retire"}, {"id", id}});
  story.call("kith_revise", {{"action", "restore"}, {"id", minus}});
  EXPECT_EQ(story.recalled("blood"), Strings{"blood type A-"});
}

TEST(MemoryRevisions, AnEditKeepsEverythingAndAStaleOneIsRefused) {
  MemoryStory story;
  const std::string tail(5000, 'x');
  const auto first = story.remember("Packing list\ntent " + tail, {{"valid_until", "2027-06-01"}});
  const Json row = note_row(story);
  EXPECT_EQ(row["text"], "Packing list\ntent " + tail);
  Json edit{{"action", "correct"}, {"id", first}, {"revision", row["revision"]}, {"text", row["text"]}};
  EXPECT_EQ(story.call("kith_revise", edit)["id"], first);
  EXPECT_FALSE(story.exists("archive/retired"));

  story.command("/care note correct " + first + "@" + row["revision"].get<std::string>() + R"( "Packing list\nstove")");
  EXPECT_EQ(story.recalled("packing"), Strings{"Packing list\nstove"});
  EXPECT_HAS(story.file("memory/episodic/2027-01-04.md"), "valid_until: 2027-06-01");
  edit["text"] = "Packing list\nhammock";
  EXPECT_HAS(story.refusal("kith_revise", edit), "changed since");
  edit["id"] = note_row(story)["id"];
  EXPECT_HAS(story.refusal("kith_revise", edit), "changed since");

  story.call("kith_revise", {{"action", "restore"}, {"id", first}});
  EXPECT_EQ(story.recalled("packing", "id"), Strings{first});
}

TEST(MemoryRevisions, DeletingANoteTakesItsEarlierWordings) {
  MemoryStory story;
  const auto first = story.remember("I live in Zennor");
  story.until("01-06 10:00");
  story.say("hello");
  const std::string second =
      story.call("kith_revise", {{"action", "correct"}, {"id", first}, {"text", "I live in Mousehole"}})["id"];
  story.until("01-07 10:00");
  story.command("/care note delete " + second);
  for (const char* word : {"Zennor", "zennor", "Mousehole"})
    EXPECT_EQ(files_holding(story.folder.path, word), Strings{}) << word;
}

TEST(MemoryRevisions, ANoteRetiredByAnEarlierVersionLeavesTheHostsSearch) {
  MemoryStory story;
  story.write("memory/semantic/2026-11.md",
              replace_all(entry_text("a", "2026-11-02", "Owns a punt"), "active", "historical") +
                  entry_text("b", "2026-11-03", "Owns a skiff"));
  story.job("consolidate");
  EXPECT_EQ(files_holding(story.workspace() / "memory", "punt"), Strings{});
  story.call("kith_revise", {{"action", "restore"}, {"id", "a"}});
  EXPECT_HAS(story.file("memory/semantic/2026-11.md"), "Owns a punt");
  EXPECT_EQ(story.recalled("owns").size(), 2);
}

TEST(MemoryRevisions, ALargeFileIsNotCopiedForANewNote) {
  MemoryStory story;
  const std::string file = "memory/semantic/2027-01.md";
  const std::string before = "# " + std::string(1200000, 'x') + "\n";
  story.write(file, before);
  // A second link would keep the old file if it were replaced.
  std::filesystem::create_hard_link(story.workspace() / file, story.workspace() / "old");
  story.remember("kayak " + std::string(9000, 'y'), {{"layer", "semantic"}});
  EXPECT_GT(story.file("old").size(), before.size() + 9000);
  EXPECT_EQ(story.recalled("kayak").size(), 1);
}

TEST(MemoryRevisions, TheDoctorSaysThatProseIsNotRecalled) {
  MemoryStory story;
  EXPECT_TRUE(story.finding("memory.prose").is_null());
  story.write("memory/family.md", "My godson is called Emil.\n");
  EXPECT_HAS(story.finding("memory.prose")["message"], "memory/family.md");
}

}  // namespace kith::test
