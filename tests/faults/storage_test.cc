#include <csignal>

#include "tests/faults/disk.h"
#include "tests/faults/workload.h"

namespace kith::test {
namespace {

namespace fs = std::filesystem;

/// Takes a step that may fail, but only with an error that names a file of the home and one of the causes.
bool step_or_refusal(Workload& work, const cli::Client& client, const Strings& causes) {
  const Json error = work.step(client);
  if (error.is_null()) return true;
  const std::string message = error["message"];
  EXPECT_EQ(error["code"], "storage") << message;
  EXPECT_HAS(message, work.home.path.filename().string());
  EXPECT_TRUE(std::any_of(causes.begin(), causes.end(), [&](const auto& cause) { return contains(message, cause); }))
      << message;
  return false;
}

/// Puts the disk in trouble while it lives.
struct FullDisk : Disk {
  explicit FullDisk(int after) : Disk{Trouble::full, after} { disk = this; }
  FullDisk(const FullDisk&) = delete;
  ~FullDisk() { disk = nullptr; }
};

TEST(FullDisk, AtEachWriteOfEachKindOfStep) {
  int refused = 0;
  for (int kind = 0; kind < kWrites; ++kind) {
    Workload work;
    const auto client = work.open();
    work.expect_steps(*client, kWrites);
    // SQLite writes each page in two calls, and one page is much like the next.
    for (int after = 0;; after += 1 + after / 10) {
      work.skip_to(static_cast<Write>(kind));
      const FullDisk full(after);
      refused += step_or_refusal(work, *client, {"disk is full", "No space left"}) ? 0 : 1;
      if (!full.struck) break;
    }
    work.expect_steps(*client, kWrites);
    work.audit();
  }
  EXPECT_GT(refused, 5 * kWrites);
}

TEST(FullDisk, AtTheFirstStart) {
  for (int after = 0, struck = 1; struck; after += 1 + after / 2) {
    Workload work;
    try {
      const FullDisk full(after);
      work.open();
      struck = full.struck;
    } catch (const Failure& failure) {
      EXPECT_EQ(failure.code(), Code::storage) << failure.what();
    }
    work.expect_steps(*work.open(), 4);
    work.audit();
  }
}

// The kernel's own refusal, with no stand-in.
TEST(FullDisk, AtALimitOnTheSizeOfFiles) {
  in_child([] {
    std::signal(SIGXFSZ, SIG_IGN);
    Workload work;
    auto client = work.open();
    int refused = 0;
    for (const rlim_t bytes : {0, 5000, 40'000, 150'000, 400'000}) {
      client.reset();  // Which empties the database's log.
      client = work.open();
      set_limit(RLIMIT_FSIZE, bytes);
      for (int i = 0; i < kWrites; ++i) refused += step_or_refusal(work, *client, {"File too large"}) ? 0 : 1;
      set_limit(RLIMIT_FSIZE, RLIM_INFINITY);
      work.expect_steps(*client, kWrites);
    }
    EXPECT_GT(refused, kWrites);
    work.audit();
  });
}

void set_writable(const Path& folder, bool writable) {
  const auto change = writable ? fs::perm_options::add : fs::perm_options::remove;
  for (const auto& each : fs::recursive_directory_iterator(folder))
    fs::permissions(each, fs::perms::owner_write, change);
  fs::permissions(folder, fs::perms::owner_write, change);
}

/// No mode stops root.
void without_privileges(const std::function<void()>& work) {
  in_child([&] {
    constexpr uid_t kNobody = 65534;
    ASSERT_TRUE(::geteuid() != 0 || (::setgid(kNobody) == 0 && ::setuid(kNobody) == 0));
    work();
  });
}

TEST(ReadOnly, AFolderUnderARunningEngine) {
  without_privileges([] {
    for (const char* folder : {"workspace", "outclaw", "."}) {
      SCOPED_TRACE(folder);
      Workload work;
      const auto client = work.open();
      work.expect_steps(*client, kWrites);
      set_writable(work.home.path / folder, false);
      int refused = 0;
      for (int i = 0; i < kWrites; ++i) refused += step_or_refusal(work, *client, {"Permission denied"}) ? 0 : 1;
      EXPECT_GT(refused, 0);
      set_writable(work.home.path / folder, true);
      work.expect_steps(*client, kWrites);
      work.audit();
    }
  });
}

TEST(ReadOnly, TheDatabaseAtTheStart) {
  without_privileges([] {
    Workload work;
    const auto refusal = [&]() -> std::string {
      try {
        work.open();
      } catch (const Failure& failure) {
        return failure.what();
      }
      return "opened";
    };
    set_writable(work.home.path, false);
    EXPECT_HAS(refusal(), "Permission denied");
    set_writable(work.home.path, true);
    work.expect_steps(*work.open(), kWrites);
    const Path database = work.home.path / "kith/main/kith.db";
    for (const Path& path : {database, database.parent_path()}) {
      fs::permissions(path, fs::perms::owner_write, fs::perm_options::remove);
      const auto client = work.open();
      EXPECT_EQ(client->call("kith_status", Json::object(), Json::object())["ok"], true);
      EXPECT_FALSE(
          client->call("kith_data", {{"action", "export"}}, Json::object())["result"]["tables"]["items"].empty());
      EXPECT_HAS(dump(client->call("kith_setup", {{"timezone", "Asia/Tokyo"}}, Json::object())), "read-only");
      fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);
      work.expect_steps(*client, kWrites);
      work.expect_steps(*work.open(), kWrites);
    }
    work.audit();
  });
}

// One keeps its engine open, as the Gateway does. The others open one for each call, as the command line does.
TEST(Processes, WriteAtOnceFromTheFirstStart) {
  Workload work;
  work.overlapping = true;
  const int steps = amount("KITH_STEPS", 3 * kWrites);
  const auto write = [&](int engines, int steps_each) {
    int taken = 0;
    for (int engine = 0; engine < engines; ++engine) {
      const auto client = work.open();
      // On a very slow disk, one may wait too long for its turn.
      for (int i = 0; i < steps_each; ++i) taken += step_or_refusal(work, *client, {"another process"}) ? 1 : 0;
    }
    EXPECT_GT(taken, engines * steps_each / 2);
  };
  const auto command_line = [&] { write(steps, 1); };
  for (const pid_t writer :
       {start_child([&] { write(1, 2 * steps); }), start_child(command_line), start_child(command_line)}) {
    EXPECT_EQ(end_of(writer), "passed");
  }
  work.audit();
}

TEST(Processes, LoseNoLineOfOneTrace) {
  const Folder home;
  constexpr int kProcesses = 4, kEach = 6;
  const auto matter = [](int process, int i) {
    return "errand " + std::string(1, 'p' + process) + std::string(3, 'a' + i);
  };
  const kith_host host{.size = sizeof host, .now_ms = [](void* /*context*/) -> int64_t { return 1'800'000'000'000; }};
  std::vector<pid_t> writers;
  writers.reserve(kProcesses);
  for (int process = 0; process < kProcesses; ++process) {
    writers.push_back(start_child([&] {
      const cli::Client client({{"home", home.path.string()}}, &host);
      for (int i = 0; i < kEach; ++i)
        client.call("kith_track", {{"action", "add"}, {"text", matter(process, i)}}, Json::object());
    }));
  }
  for (const pid_t writer : writers) EXPECT_EQ(end_of(writer), "passed");
  const std::string trace = read_file(home.path / "workspace/memory/2027-01-15.md").value_or("");
  for (int i = 0; i < kProcesses * kEach; ++i) EXPECT_HAS(trace, matter(i / kEach, i % kEach));
}

}  // namespace
}  // namespace kith::test
