// A store of many files is watched and not looked through, and its jobs pass over the files that they have seen.
#include <fstream>

#include "tests/memory/support.h"

namespace kith::test {
namespace {

class StoreOfManyFiles : public MemoryStory {
 public:
  StoreOfManyFiles() {
    for (int day = 1; day <= 20; ++day) {
      const std::string name = "2026-06-" + padded(day, 2);
      write("memory/episodic/" + name + ".md", entry_text("e" + padded(day, 2), name + "T10:00:00Z",
                                                          "Walked lap " + name, "pinned: true\ncopied_to: x\n"));
    }
    recalled("lap");
    // A folder is watched from its next change on.
    write(kEdited, key_note("flowerpot"));
    EXPECT_EQ(recalled("spare key"), Strings{"The spare key is under the flowerpot"});
  }

  static std::string key_note(const std::string& place, const std::string& more = "copied_to: x\n") {
    return entry_text("key", "2026-06-21T10:00:00Z", "The spare key is under the " + place, "pinned: true\n" + more);
  }

  static constexpr const char* kEdited = "memory/episodic/2026-06-21.md";
};

TEST(ManyNoteFiles, AnEditInPlaceAndADeletionAreSeenAtOnce) {
  StoreOfManyFiles story;
  const Path file = story.workspace() / story.kEdited;
  std::ofstream(file) << story.key_note("doormat");
  EXPECT_EQ(story.recalled("spare key"), Strings{"The spare key is under the doormat"});
  std::filesystem::remove(file);
  EXPECT_EQ(story.recalled("spare key"), Strings{});
}

TEST(ManyNoteFiles, AnEditThroughALinkIsSeenAtOnce) {
  StoreOfManyFiles story;
  const Path elsewhere = story.folder.path / "key.md";
  std::filesystem::rename(story.workspace() / story.kEdited, elsewhere);
  std::filesystem::create_symlink(elsewhere, story.workspace() / story.kEdited);
  EXPECT_EQ(story.recalled("spare key").size(), 1U);
  std::ofstream(elsewhere) << story.key_note("doormat");
  EXPECT_EQ(story.recalled("spare key"), Strings{"The spare key is under the doormat"});
}

TEST(ManyNoteFiles, AFolderThatIsPutBackFromACopyIsSeenAtOnce) {
  StoreOfManyFiles story;
  std::filesystem::rename(story.workspace() / "memory", story.folder.path / "aside");
  story.write(story.kEdited, story.key_note("doormat"));
  EXPECT_EQ(story.recalled("spare key"), Strings{"The spare key is under the doormat"});
}

TEST(ManyNoteFiles, AJobReturnsToAFileThatWasEdited) {
  StoreOfManyFiles story;
  EXPECT_EQ(story.job("extract", true)["counts"]["extracted"], 0);
  story.write(story.kEdited, story.key_note("flowerpot", ""));
  EXPECT_EQ(story.job("extract", true)["counts"]["extracted"], 1);
}

}  // namespace
}  // namespace kith::test
