// The cost of a turn, `intercept_message` plus `build_runtime_context`, against one bare SQLite commit of the same
// durability in the same folder. Messages, follow-ups and notes are the sentences of training/, so that they share
// words as real ones do. Each load is measured in a fresh process, which shows its start-up and its memory.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>

#include "core/base/random.h"
#include "core/base/utf8.h"
#include "core/features/memory/layout.h"
#include "core/store/database.h"
#include "plugin/cli/simulated_host.h"

namespace kith {
namespace {

constexpr size_t kTurns = 1000;

struct Load {
  size_t follow_ups;
  size_t notes;
};

/// Some of the sentences with a label, always the same ones.
Strings sentences(const Path& folder, std::string_view label, size_t most) {
  std::vector<Path> files(std::filesystem::directory_iterator(folder), {});
  std::sort(files.begin(), files.end());
  Strings found;
  for (const Path& file : files) {
    const std::string text = *read_file(file);
    for (const auto line : lines_of(text)) {
      if (const auto fields = split(line, '\t'); fields[0] == label) found.emplace_back(fields[1]);
    }
  }
  Random(1).shuffle(found);
  return {found.begin(), found.begin() + static_cast<ptrdiff_t>(std::min(most, found.size()))};
}

Json expect_ok(Json answer) {
  if (answer["ok"] != true) throw Failure(Code::internal, dump(answer));
  return answer["result"];
}

void in_own_process(const std::function<void()>& work) {
  std::fflush(stdout);
  const pid_t child = ::fork();
  if (child == 0) {
    work();
    std::fflush(stdout);
    ::_exit(0);
  }
  int status = 1;
  ::waitpid(child, &status, 0);
  if (status != 0) throw Failure(Code::internal, "a measurement failed");
}

void fill(const Path& home, Load load) {
  const cli::SimulatedHost host(home);
  const Strings tasks = sentences("training/routing", "task", SIZE_MAX);
  for (size_t i = 0; i < load.follow_ups; ++i) {
    const std::string text = shorten(tasks[i % tasks.size()], 100) + " " + std::to_string(i);
    expect_ok(
        host.client().call("kith_track", {{"action", "add"}, {"text", text}, {"when", "in 300 days"}}, Json::object()));
  }
  const Strings facts = sentences("training/drift", "stands", SIZE_MAX);
  Random random(2);
  std::map<std::string, std::string> files;
  for (size_t i = 0; i < load.notes; ++i) {
    const auto shelf = i % 3 == 0 ? memory::Section::episodic : memory::Section::semantic;
    // Older episodes are in the archive.
    const Instant time = host.now - Days(random.between(1, shelf == memory::Section::episodic ? 45 : 365));
    const std::string text = facts[random.below(facts.size())] + " " + facts[random.below(facts.size())];
    files[file_for(shelf, Zone().day(time))] +=
        write_entry(new_entry(random.hex(12), layer_of(shelf), time, text, "session:" + std::to_string(i / 20))) + "\n";
  }
  for (const auto& [file, content] : files) replace_file(home / "workspace" / file, content);
  expect_ok(host.client().call("kith_maintain", {{"job", "reindex"}}, Json::object()));
}

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void show_times(const char* what, std::vector<double> times) {
  std::sort(times.begin(), times.end());
  std::printf("  %-22s median %5.2f ms, p99 %5.2f ms", what, times[times.size() / 2], times[times.size() * 99 / 100]);
}

void measure(const Path& home, const Strings& chatter) {
  std::optional<cli::SimulatedHost> host;
  size_t turns = 0;
  size_t characters = 0;
  const auto turn = [&](const std::string& text) {
    const Json caller{{"turn", std::to_string(++turns)}};
    expect_ok(host->client().call("intercept_message", {{"text", text}}, caller));
    const Json context = expect_ok(host->client().call("build_runtime_context", Json::object(), caller));
    characters += count_characters(context["stable"].get<std::string>() + context["turn"].get<std::string>());
  };
  std::printf("  start and first turn   %.0f ms\n", milliseconds_of([&] { host.emplace(home), turn(chatter[0]); }));

  // A bare commit follows each turn, so that both meet the same disk.
  store::Database bare(home / "bare.db", names("CREATE TABLE t (x); INSERT INTO t VALUES (0)"));
  std::vector<double> floor;
  const auto series = [&](const char* what, const std::function<std::string(size_t)>& message) {
    std::vector<double> times;
    characters = 0;
    for (size_t i = 0; i < kTurns; ++i) {
      host->now += 1min;
      times.push_back(milliseconds_of([&] { turn(message(i)); }));
      floor.push_back(milliseconds_of([&] { bare.run("UPDATE t SET x = x + 1"); }));
    }
    show_times(what, times);
    std::printf(", %zu characters added\n", characters / kTurns);
  };
  // Patterns are compiled, and learn their states, as messages first need them.
  series("first small talk", [&](size_t i) { return chatter[i]; });
  series("later small talk", [&](size_t i) { return chatter[kTurns + i]; });
  expect_ok(host->client().call("kith_companion", {{"action", "enable"}}, Json::object()));
  series("in companion mode", [&](size_t i) { return chatter[2 * kTurns + i]; });
  series("setting a reminder", [](size_t i) { return "remind me tomorrow at 3 to post parcel " + std::to_string(i); });
  show_times("bare commit", floor);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("\n  peak memory            %ld MB\n", usage.ru_maxrss / 1024);
}

}  // namespace
}  // namespace kith

int main() try {
  using kith::Load;
  const kith::Strings chatter = kith::sentences("training/routing", "casual", 3 * kith::kTurns);
  for (const Load load : {Load{0, 0}, Load{1000, 10'000}, Load{10'000, 100'000}}) {
    std::string folder = "build/bench-XXXXXX";
    const kith::Path home = std::filesystem::absolute(::mkdtemp(folder.data()));
    std::printf("%zu open follow-ups, %zu notes\n", load.follow_ups, load.notes);
    kith::in_own_process([&] { fill(home, load); });
    kith::in_own_process([&] { kith::measure(home, chatter); });
    std::filesystem::remove_all(home);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
