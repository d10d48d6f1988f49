// A file of over 1 MiB is appended to in place, so a kill can leave a part of an entry until the file is next used.
#include <fstream>

#include "core/features/memory/entry.h"
#include "tests/faults/sweep.h"

namespace kith::test {
namespace {

std::string numbered_lines(const std::string& word, size_t bytes) {
  std::string text;
  for (int number = 0; text.size() < bytes; ++number) text += word + " " + std::to_string(number) + "\n";
  return text;
}

/// As an editor would, which knows nothing of Kith.
std::string bytes_in(const Path& file) {
  std::string bytes(std::filesystem::file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

bool has_hidden_file(const Path& folder) {
  return std::any_of(std::filesystem::recursive_directory_iterator(folder), {},
                     [](const auto& entry) { return entry.path().filename().string().starts_with('.'); });
}

TEST(Kill, LeavesNoHalfNoteInALargeFile) {
  const std::string file = "workspace/memory/semantic/2027-01.md";
  const std::string own = "# " + std::string(1'100'000, '.') + "\n";
  const std::string note = "Owns a kayak " + std::string(9000, 'k');
  const auto call = [](const Path& home, const char* tool, const Json& args) {
    const kith_host host{.size = sizeof host, .now_ms = [](void* /*context*/) -> int64_t { return 1'800'000'000'000; }};
    EXPECT_EQ(cli::Client({{"home", home.string()}}, &host).call(tool, args, Json::object())["ok"], true);
  };
  const Folder original;
  replace_file(original.path / file, own);
  call(original.path, "kith_recall", {{"query", "kayak"}});
  int torn = 0;
  kill_at_each_write(
      original.path, 1,
      [&](const Path& home) {
        call(home, "kith_remember", {{"text", note}, {"layer", "semantic"}});
      },
      [&](const Path& home, const Disk& struck) {
        const bool was_torn = struck.torn && struck.file.data() == std::filesystem::canonical(home / file);
        torn += was_torn ? 1 : 0;
        call(home, "kith_setup", Json::object());
        const std::string text = bytes_in(home / file);
        ASSERT_TRUE(text.starts_with(own));
        const auto entries = memory::parse_note_file(text.substr(own.size()), file).entries;
        EXPECT_TRUE(entries.empty() ? text == own && !was_torn : entries.size() == 1 && entries[0].text == note);
        EXPECT_FALSE(has_hidden_file(home));
      },
      true);
  EXPECT_EQ(torn, 1);
}

/// A large file, and a process that was killed while it appended to it.
class InterruptedAppend : public testing::Test {
 protected:
  /// `call` is `write` for an append that was torn, and `sync` for one that was whole.
  void kill_in(std::string_view call) {
    for (int after = 0; after < 20; ++after) {
      std::filesystem::remove_all(folder.path);
      replace_file(file, before);
      const auto armed = shared_with_children<Disk>();
      armed->trouble = Disk::Trouble::kill;
      armed->left = after;
      end_of(start_child([&] {
        disk = armed.get();
        append_file(file, added);
      }));
      if (armed->call.data() == call && armed->file.data() == std::filesystem::canonical(file)) return;
    }
    FAIL() << "no kill fell in a " << call;
  }

  void edit(const std::function<std::string(const std::string&)>& change) const {
    const std::string text = change(bytes_in(file));
    std::ofstream(file, std::ios::binary) << text;
  }

  void expect_read(const std::string& text) const {
    EXPECT_TRUE(read_file(file) == text);
    EXPECT_FALSE(has_hidden_file(folder.path));
  }

  const Folder folder;
  const Path file = folder.path / "notes.md";
  const std::string before = numbered_lines("an old line, with the number", 1'100'000);
  const std::string added = numbered_lines("new", 9000);
};

TEST_F(InterruptedAppend, IsFinishedWhenTheFileIsRead) {
  kill_in("write");
  EXPECT_GT(bytes_in(file).size(), before.size());
  EXPECT_LT(bytes_in(file).size(), before.size() + added.size());
  expect_read(before + added);
}

TEST_F(InterruptedAppend, IsFinishedBeforeTheNextOne) {
  kill_in("write");
  append_file(file, "next\n");
  expect_read(before + added + "next\n");
}

TEST_F(InterruptedAppend, KeepsWhatTheUserHasWrittenBeforeAndAfterIt) {
  kill_in("write");
  edit([](const std::string& text) { return "# Mine\n" + text + "\nAlso mine\n"; });
  expect_read("# Mine\n" + before + added + "\nAlso mine\n");
}

TEST_F(InterruptedAppend, DoesNotComeBackOnceTheUserHasDeletedIt) {
  kill_in("write");
  edit([&](const std::string& /*text*/) { return before + "Mine\n"; });
  expect_read(before + "Mine\n");
}

TEST_F(InterruptedAppend, ThatWasWholeIsLeftAsTheUserHasEditedIt) {
  kill_in("sync");
  const auto reword = [](const std::string& text) { return replace_all(text, "new 900\n", "changed\n"); };
  edit(reword);
  expect_read(reword(before + added));
}

TEST_F(InterruptedAppend, DoesNotBringBackAFileThatWasRemoved) {
  kill_in("write");
  std::filesystem::remove(file);
  append_file(folder.path / "other.md", "other\n");
  EXPECT_FALSE(std::filesystem::exists(file));
  EXPECT_FALSE(has_hidden_file(folder.path));
}

}  // namespace
}  // namespace kith::test
