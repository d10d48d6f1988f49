#include <csignal>
#include <fstream>
#include <thread>

#include "core/base/random.h"
#include "tests/faults/disk.h"
#include "tests/faults/workload.h"

namespace kith::test {
namespace {

/// Enough for kills to meet what earlier ones left, and few enough that the first start is killed too.
constexpr int kKillsAHome = 10;
using Tally = std::map<std::string, int>;

/// Kills one writer after another, with an audit after each. `arm` runs before a writer starts, and `strike` after.
void kill_writers(const std::function<void(Disk&, Random&)>& arm,
                  const std::function<std::string(pid_t, Disk&, Random&, Workload&)>& strike, Tally& tally) {
  Random random(amount("KITH_SEED", 1));
  std::optional<Workload> work;
  // A writer inherits the compiled phrases, and so spends its short life writing.
  work.emplace();
  work->expect_steps(*work->open(), kWrites);
  for (int kill = 0, kills = amount("KITH_KILLS", 40); kill < kills && !testing::Test::HasFailure(); ++kill) {
    if (kill % kKillsAHome == 0) work.emplace();
    const auto shared = shared_with_children<Disk>();
    arm(*shared, random);
    const pid_t writer = start_child([&] {
      disk = shared.get();
      const auto client = work->open();
      while (!testing::Test::HasFailure()) work->expect_steps(*client, 1);
    });
    const std::string place = strike(writer, *shared, random, *work);
    SCOPED_TRACE("kill " + std::to_string(kill) + " in " + place);
    ++tally[place];
    work->audit();
  }
  for (const auto& [place, count] : tally) std::cout << "  " << count << " in " << place << '\n';
}

std::string place_of(const Disk& struck) {
  const std::string file = struck.file.data();
  const char* kind = contains(file, "/index/")                                   ? "the index"
                     : contains(file, "kith.db")                                 ? "the database"
                     : contains(file, "/transcripts")                            ? "a transcript"
                     : contains(file, "/outclaw")                                ? "a style file"
                     : contains(file, "/.claworld")                              ? "a Claworld file"
                     : contains(file, "/memory/") || contains(file, "/archive/") ? "a note or trace file"
                                                                                 : "another file";
  return (struck.torn ? "a torn " : "a ") + std::string(struck.call.data()) + " of " + kind;
}

TEST(Kill, InsideASystemCallThatWrites) {
  Tally tally;
  kill_writers(
      [](Disk& armed, Random& random) {
        armed.trouble = Disk::Trouble::kill;
        armed.spares_databases = random.chance(0.6);
        armed.left = random.between(0, armed.spares_databases ? 80 : 600);
      },
      [](pid_t writer, Disk& struck, Random& /*random*/, Workload& /*work*/) {
        EXPECT_EQ(end_of(writer), "signal 9");
        EXPECT_NE(struck.call[0], '\0');
        return place_of(struck);
      },
      tally);
  EXPECT_GT(tally.size(), 5U);
}

// A change that took two commits would be found half made after the first of them.
TEST(Kill, AfterEachCommitOfAReadingAndOfAnUndo) {
  for (const Write write : {Write::reading, Write::undo}) {
    SCOPED_TRACE(name(write));
    Workload work;
    work.skip_to(write);
    work.expect_steps(*work.open(), 1);
    int kills = 0;
    for (std::string end = "signal 9"; end == "signal 9" && !HasFailure();) {
      const auto armed = shared_with_children<Disk>();
      armed->trouble = Disk::Trouble::kill;
      armed->only_syncs = true;
      armed->left = kills;
      work.skip_to(write);
      end = end_of(start_child([&] {
        const auto client = work.open();
        disk = armed.get();
        work.expect_steps(*client, 1);
        disk = nullptr;
      }));
      EXPECT_EQ(end, armed->call[0] == '\0' ? "passed" : "signal 9");
      kills += end == "signal 9" ? 1 : 0;
      work.audit();
    }
    EXPECT_GT(kills, 2);
  }
}

// These also fall where no system call is, such as in SQLite's shared memory.
TEST(Kill, AtARandomMoment) {
  Tally tally;
  kill_writers([](Disk& /*armed*/, Random& /*random*/) {},
               [](pid_t writer, Disk& seen, Random& random, Workload& work) {
                 const int goal = work.steps_taken() + random.between(1, kWrites);
                 siginfo_t ended{};
                 while (work.steps_taken() < goal && ended.si_pid == 0) {
                   std::this_thread::sleep_for(200us);
                   ::waitid(P_PID, writer, &ended, WEXITED | WNOHANG | WNOWAIT);
                 }
                 std::this_thread::sleep_for(std::chrono::microseconds(random.below(3000)));
                 ::kill(writer, SIGKILL);
                 EXPECT_EQ(end_of(writer), "signal 9");
                 return seen.busy ? "a system call that writes" : "a step, between such calls";
               },
               tally);
}

TEST(Kill, ADraftGoesWhenThePersonIsForgotten) {
  Story story;
  story.call("kith_remember", {{"text", "Owns a kayak"}});
  const Path draft = story.workspace() / "memory/episodic/.kith-draft";
  std::ofstream(draft) << "Owns a kayak";
  story.call("kith_data", {{"action", "forget"}, {"confirm", true}});
  EXPECT_FALSE(std::filesystem::exists(draft));
}

}  // namespace
}  // namespace kith::test
