#include "tests/faults/disk.h"
#include "tests/support/child.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

Json call_in(const Path& home, const std::string& tool, const Json& args) {
  const kith_host host{.size = sizeof host, .now_ms = [](void* /*context*/) -> int64_t { return 1'800'000'000'000; }};
  return cli::Client({{"home", home.string()}}, &host).call(tool, args, Json::object());
}

/// Gives the home a reminder and a note about the animal, and returns its export.
Json keeper_of(const Path& home, const std::string& animal) {
  call_in(home, "kith_track", {{"action", "add"}, {"text", "feed the " + animal}, {"when", "in 3 days"}});
  call_in(home, "kith_remember", {{"text", "Keeps a " + animal}});
  return call_in(home, "kith_data", {{"action", "export"}}).at("result");
}

TEST(Kill, DuringARestoreLeavesAllOfTheOldOrAllOfTheNew) {
  const Json wanted = keeper_of(Folder().path, "gecko");
  std::map<bool, int> outcomes;
  for (int after = 0, struck = 1; struck; after += 3) {
    const Folder home;
    const Json old = keeper_of(home.path, "tortoise");
    const auto armed = shared_with_children<Disk>();
    armed->trouble = Disk::Trouble::kill;
    armed->spares_databases = true;
    armed->left = after;
    struck = end_of(start_child([&] {
               disk = armed.get();
               call_in(home.path, "kith_data", {{"action", "restore"}, {"confirm", true}, {"data", wanted}});
             })) != "passed";
    const Json found = call_in(home.path, "kith_data", {{"action", "export"}}).at("result");
    const bool restored = found["tables"]["items"] == wanted["tables"]["items"];
    EXPECT_EQ(found["tables"]["items"], (restored ? wanted : old)["tables"]["items"]) << after;
    EXPECT_EQ(found["files"], (restored ? wanted : old)["files"]) << after;
    ++outcomes[restored];
  }
  EXPECT_GT(outcomes[false], 1);
  EXPECT_GT(outcomes[true], 1);
}

TEST(FullDisk, AReminderThatFellDueComesOnceThereIsRoom) {
  Story story;
  story.say("remind me in 10 minutes to turn off the oven");
  Disk full{Disk::Trouble::full, 0};
  disk = &full;
  const Sent meanwhile = story.until("01-04 10:32");
  disk = nullptr;
  EXPECT_TRUE(meanwhile.empty());
  const Sent sent = story.until("01-04 10:45");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(dump(sent[0]), "turn off the oven");
  EXPECT_TRUE(story.until("01-06 10:00").empty());
}

}  // namespace
}  // namespace kith::test
