// The cost of a turn and of upkeep as the store grows, each beside its baseline, and the peak of memory. A turn is
// `intercept_message` plus `build_runtime_context`. Things that are compared take turns, so that all meet the same
// machine.
//
// Most of the time goes into living 20 months, whose small talk is left out until the last week.
// `bench_turn FOLDER` keeps that life in FOLDER, and uses it again.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>

#include "core/features/memory/layout.h"
#include "core/store/database.h"
#include "tests/bench/life.h"

namespace kith::bench {
namespace {

namespace fs = std::filesystem;

constexpr size_t kTurns = 1000;
constexpr size_t kPlans = 1000;
constexpr size_t kNotes = 10'000;
constexpr int kDaysAged = 608;
constexpr int kDaysAgedInFull = 7;
/// Whole weeks, since some jobs are weekly.
constexpr int kDaysOfUpkeep = 28;
constexpr int kDaysOfMemory = 14;
constexpr double kMemoryTarget = 40;

/// Gives the process's peak of memory, in MB.
double in_own_process(const std::function<void()>& work) {
  std::fflush(stdout);
  const pid_t child = ::fork();
  if (child == 0) {
    int status = 0;
    try {
      work();
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
      status = 1;
    }
    std::fflush(stdout);
    ::_exit(status);
  }
  int status = 1;
  rusage usage{};
  ::wait4(child, &status, 0, &usage);
  if (status != 0) throw Failure(Code::internal, "a measurement failed");
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss) / (1 << 20);
#else
  return static_cast<double>(usage.ru_maxrss) / 1024;
#endif
}

void fill(const Path& home, const Talk& talk) {
  Life life(home, talk);
  for (size_t i = 0; i < kPlans; ++i) {
    const std::string text = shorten(talk.requests[i % talk.requests.size()], 100) + " " + std::to_string(i);
    life.call("kith_track",
              {{"action", "add"}, {"text", text}, {"when", "in " + std::to_string(30 + i % 300) + " days"}});
  }
  Random random(2);
  const auto fact = [&] { return talk.facts[random.below(talk.facts.size())]; };
  std::map<std::string, std::string> files;
  for (size_t i = 0; i < kNotes; ++i) {
    const auto shelf = i % 3 == 0 ? memory::Section::episodic : memory::Section::semantic;
    // Older episodes are in the archive.
    const Instant time = life.host.now - Days(random.between(1, shelf == memory::Section::episodic ? 45 : 365));
    std::string text = fact();
    text += " " + fact();
    files[file_for(shelf, Zone().day(time))] +=
        write_entry(new_entry(random.hex(12), layer_of(shelf), time, text, "session:" + std::to_string(i / 20))) + "\n";
  }
  for (const auto& [file, content] : files) replace_file(home / "workspace" / file, content);
  life.call("kith_maintain", {{"job", "reindex"}});
  life.host.save();
}

void age(const Path& home, const Talk& talk) {
  Life life(home, talk);
  for (int left = kDaysAged; left > 0; --left) life.live_a_day(left > kDaysAgedInFull ? kHeavyDayInBrief : kHeavyDay);
  life.host.save();
}

/// A copy's files have new stamps, which the index has to catch up with before anything is measured.
void copy_life(const Path& from, const Path& to, const Talk& talk) {
  fs::copy(from, to, fs::copy_options::recursive);
  in_own_process([&] { Life(to, talk).call("kith_recall", {{"query", "home"}}); });
}

/// The times that one kind of work took, on the clock and of the processor.
class Series {
 public:
  void time(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    processor_.push_back(processor_ms(work));
    clock_.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  double median() const { return at(clock_, 50); }
  void show(const char* what) const {
    std::printf("  %-34s median %5.2f ms, p99 %6.2f ms, processor %5.2f ms\n", what, median(), at(clock_, 99),
                at(processor_, 50));
  }

 private:
  static double at(std::vector<double> times, size_t percent) {
    std::sort(times.begin(), times.end());
    return times[times.size() * percent / 100];
  }

  std::vector<double> clock_, processor_;
};

void show_ratio(const char* what, double value, double baseline, double target) {
  std::printf("* %-62s %5.2f (%.2f / %.2f; target %g)\n", what, value / baseline, value, baseline, target);
}

void measure_turns(const Path& folder, const Talk& talk) {
  struct Case {
    const char* what;
    std::unique_ptr<Life> life;
    Series series;
  };
  std::array<Case, 4> cases{
      {{"an empty store"}, {"1,000 plans and 10,000 notes"}, {"after 20 heavy months"}, {"in companion mode"}}};
  Case& empty = cases[0];
  Case& loaded = cases[1];
  Case& aged = cases[2];
  Case& companion = cases[3];
  Series start;
  start.time([&] {
    empty.life = std::make_unique<Life>(folder / "empty", talk);
    empty.life->turn(talk.chatter.back());
  });
  loaded.life = std::make_unique<Life>(folder / "loaded", talk);
  aged.life = std::make_unique<Life>(folder / "aged", talk);
  companion.life = std::make_unique<Life>(folder / "companion", talk);
  companion.life->call("kith_companion", {{"action", "enable"}});
  store::Database bare(folder / "bare.db", names("CREATE TABLE t (x); INSERT INTO t VALUES (0)"));

  Series commits;
  Random random(3);
  std::vector<Case*> order{&empty, &loaded, &aged, &companion};
  for (size_t i = 0; i < kTurns; ++i) {
    random.shuffle(order);
    for (Case* each : order) {
      // Each meets a message long after the others, so that none gains from what is remembered of a text.
      const size_t message = (i + static_cast<size_t>(each - cases.data()) * kTurns / cases.size()) % kTurns;
      each->life->host.now += 1min;
      each->series.time([&] { each->life->turn(talk.chatter[message]); });
      commits.time([&] { bare.run("UPDATE t SET x = x + 1"); });
    }
  }
  Series reminders;
  for (size_t i = 0; i < kTurns / 4; ++i) {
    empty.life->host.now += 1min;
    reminders.time([&] { empty.life->turn(talk.requests[i]); });
  }

  std::printf("Start and first turn: %.0f ms\nA turn of small talk, %zu different messages\n", start.median(), kTurns);
  for (const Case& each : cases) each.series.show(each.what);
  reminders.show("a request for a reminder instead");
  commits.show("a bare durable commit");
  show_ratio("A small-talk turn, to a bare durable commit", empty.series.median(), commits.median(), 3);
  show_ratio("The turn with 1,000 plans and 10,000 notes, to an empty one", loaded.series.median(),
             empty.series.median(), 1.3);
  show_ratio("The turn after 20 heavy months, to a fresh one", aged.series.median(), empty.series.median(), 1.3);
}

void measure_upkeep(const Path& folder, const Talk& talk) {
  Life aged(folder / "aged", talk);
  Life young(folder / "young", talk);
  for (int day = 0; day < kDaysOfUpkeep; ++day) {
    aged.live_a_day(kHeavyDay);
    young.live_a_day(kHeavyDay);
  }
  const auto show = [](const char* what, const Life& life) {
    std::printf("  %-34s turns %5.1f ms, upkeep %5.1f ms, of which at night %5.1f ms\n", what,
                life.costs.turns / kDaysOfUpkeep, life.costs.upkeep / kDaysOfUpkeep, life.costs.night / kDaysOfUpkeep);
  };
  std::printf("A heavy day's processor time\n");
  show("in the first month", young);
  show("after 20 heavy months", aged);
  show_ratio("A day's upkeep after 20 heavy months, to the first month's", aged.costs.upkeep / kDaysOfUpkeep,
             young.costs.upkeep / kDaysOfUpkeep, 2);
  const Json plans = aged.call("kith_track", {{"action", "list"}, {"limit", 100'000}});
  const Json notes = aged.call("kith_maintain", {{"job", "reindex"}, {"dry_run", true}});
  std::printf("  That life has %d notes and %zu open plans.\n", notes.at("counts").at("notes").get<int>(),
              plans.at("items").size());
}

void measure_memory(const Path& folder, const Talk& talk) {
  std::printf("The process's peak of memory, over %d heavy days in two languages\n", kDaysOfMemory);
  std::printf("  %-34s %3.0f MB\n", "before the engine is opened", in_own_process([] {}));
  double most = 0;
  for (const auto& [what, name] : {std::pair{"a new store", "new"},
                                   {"1,000 plans and 10,000 notes", "loaded"},
                                   {"after 20 heavy months", "aged"}}) {
    const double peak = in_own_process([&, home = folder / name] {
      Life life(home, talk);
      for (int day = 0; day < kDaysOfMemory; ++day) life.live_a_day(kHeavyDay);
    });
    std::printf("  %-34s %3.0f MB\n", what, peak);
    most = std::max(most, peak);
  }
  show_ratio("Peak memory, vectors aside, to 40 MB", most, kMemoryTarget, 1);
}

void run(const std::optional<Path>& kept) {
  const Talk talk;
  // The stores are made where a sync costs nothing, and measured on the disk.
  const Scratch made(quick_folder());
  const Path aged = kept.value_or(made.path / "aged");
  if (!fs::exists(aged)) in_own_process([&] { age(aged, talk); });
  in_own_process([&] { fill(made.path / "loaded", talk); });
  const auto copies_in = [&](const Scratch& scratch) {
    copy_life(aged, scratch.path / "aged", talk);
    copy_life(made.path / "loaded", scratch.path / "loaded", talk);
    return scratch.path;
  };
  in_own_process([&] { measure_turns(copies_in(Scratch("build")), talk); });
  in_own_process([&] { measure_upkeep(copies_in(Scratch("build")), talk); });
  measure_memory(copies_in(Scratch("build")), talk);
}

}  // namespace
}  // namespace kith::bench

int main(int argc, char** argv) try {
  kith::bench::run(argc > 1 ? std::optional(std::filesystem::absolute(argv[1])) : std::nullopt);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
