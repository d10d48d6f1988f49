// The cost of a turn, `intercept_message` plus `build_runtime_context`, against one bare SQLite commit of the same
// durability in the same folder.
#include <sys/resource.h>

#include <iostream>

#include "core/base/strings.h"
#include "core/store/database.h"
#include "plugin/cli/simulated_host.h"

namespace kith {
namespace {

constexpr size_t kTurns = 600;
constexpr std::array kMessages{"What's a good film for a rainy day?",
                               "今天午饭吃什么好呢",
                               "can you explain how a heat pump works",
                               "haha that's brilliant, thanks",
                               "幫我把這句話翻成英文好嗎",
                               "I might cycle to the lake if the weather holds"};

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void report(const std::string& what, const std::function<void(size_t)>& work) {
  std::vector<double> times(kTurns);
  for (size_t i = 0; i < kTurns; ++i) times[i] = milliseconds_of([&] { work(i); });
  std::sort(times.begin(), times.end());
  std::cout << what << ": median " << decimal(times[kTurns / 2], 2) << " ms, p99 "
            << decimal(times[kTurns * 99 / 100], 2) << " ms" << std::endl;
}

void run(const Path& folder) {
  store::Database bare(folder / "bare.db",
                       std::array<std::string_view, 1>{"CREATE TABLE t (x); INSERT INTO t VALUES (0)"});
  report("bare commit", [&](size_t i) { bare.run("UPDATE t SET x = ?", i + 1); });

  std::optional<cli::SimulatedHost> host;
  size_t turns = 0;
  const auto turn = [&](const std::string& text) {
    const Json caller{{"turn", std::to_string(++turns)}};
    if (host->client().call("intercept_message", {{"text", text}}, caller)["ok"] != true)
      throw Failure(Code::internal, "a turn failed");
    host->client().call("build_runtime_context", Json::object(), caller);
  };
  const auto chat = [&](size_t i) { turn(kMessages.at(i % kMessages.size())); };
  std::cout << "start and first turn: " << decimal(milliseconds_of([&] { host.emplace(folder), chat(0); }), 0)
            << " ms\n";
  report("turn, empty", chat);
  size_t open = 0;
  for (const size_t load : {1000, 10'000}) {
    for (; open < load; ++open) {
      host->client().call(
          "kith_track",
          {{"action", "add"}, {"text", "call the lake film supplier " + std::to_string(open)}, {"when", "in 300 days"}},
          Json::object());
    }
    report("turn, " + std::to_string(load) + " open follow-ups", chat);
  }
  report("turn that sets a reminder, 10000 open",
         [&](size_t i) { turn("remind me tomorrow at 3 to post parcel " + std::to_string(i)); });
  host->client().call("kith_companion", {{"action", "enable"}}, Json::object());
  report("turn in companion mode, 10000 open", chat);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::cout << "peak memory of the process: " << usage.ru_maxrss / 1024 << " MB\n";
}

}  // namespace
}  // namespace kith

int main() try {
  std::string folder = "build/bench-XXXXXX";
  kith::run(std::filesystem::absolute(::mkdtemp(folder.data())));
  std::filesystem::remove_all(folder);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
