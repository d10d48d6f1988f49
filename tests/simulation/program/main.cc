// build/simulate: runs seeds under the auditor, and prints a summary or one run's timeline.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <iomanip>
#include <iostream>
#include <thread>

#include "tests/simulation/audit/auditor.h"
#include "tests/simulation/program/workers.h"

namespace kith::simulation {
namespace {

/// Stops at the first violation, since what follows one proves nothing. Returns whether there was none.
bool audit(const Plan& plan, bool with_timeline, Tally& tally) {
  Auditor auditor;
  run(
      plan,
      [&](const Event& event) {
        if (const std::string line = with_timeline ? describe(event) : ""; !line.empty()) std::cout << line << '\n';
        auditor.take(event);
        return auditor.violations().empty();
      },
      tally);
  for (const Violation& violation : auditor.violations()) {
    std::cout << date::format("%F %T", violation.at) << "  " << violation.person << " VIOLATION "
              << name_of(violation.rule) << ": " << violation.detail << "  (--seed " << plan.seed << " --days "
              << plan.days << " --mix " << plan.mix << ")\n"
              << std::flush;
  }
  return auditor.violations().empty();
}

void print_summary(Tally& tally) {
  const auto row = [](const std::string& what, auto figure) {
    std::cout << std::left << std::setw(44) << what << std::right << std::setw(12) << figure << '\n';
  };
  const auto ratio = [&](const char* what, const char* per) {
    return static_cast<double>(tally[what]) / static_cast<double>(std::max<int64_t>(tally[per], 1));
  };
  std::cout << '\n' << std::fixed << std::setprecision(2);
  for (const auto& [what, count] : tally) row(what, count);
  row("turns a user-day", ratio("turns", "user-days"));
  row("model calls a user-day", ratio("model calls", "user-days"));
  row("characters a turn, before the message", ratio("characters: turn", "turns"));
  row("characters a turn, in the system prompt", ratio("characters: stable", "turns"));
  row("user-years", static_cast<double>(tally["user-days"]) / 365);
  row("CPU milliseconds a turn", ratio("CPU milliseconds", "turns"));
}

int simulate(int count, char** arguments) {
  CLI::App app("Runs Kith among simulated people on a hostile host, and audits all that it does.");
  Plan plan;
  std::string range = "1..20";
  auto* one = app.add_option("--seed", plan.seed, "Replay one run, with its timeline in UTC");
  app.add_option("--seeds", range, "The runs to audit, as FIRST..LAST")->capture_default_str()->excludes(one);
  app.add_option("--keep", plan.keep_in, "After a violation, copy the state folder here")
      ->needs(one)
      ->check(CLI::NonexistentPath);
  app.add_option("--days", plan.days, "The length of a run")->capture_default_str()->check(CLI::Range(1, 1000));
  app.add_option("--mix", plan.mix, "busy, eventful, everyday or heavy")->capture_default_str();
  unsigned jobs = std::max(1U, std::thread::hardware_concurrency());
  app.add_option("--jobs", jobs, "How many runs go on at once")->capture_default_str()->check(CLI::Range(1, 256));
  CLI11_PARSE(app, count, arguments);

  uint64_t last = plan.seed;
  if (!*one) {
    std::istringstream words(range);
    words >> plan.seed;
    const bool dots = words.get() == '.' && words.get() == '.';
    if (!dots || !(words >> last) || !words.eof() || last < plan.seed)
      throw std::invalid_argument("--seeds takes FIRST..LAST, such as 1..20");
  }
  plan.is_cut_short = is_asked_to_stop;
  Tally tally = share_out(plan.seed, last, jobs, [&](uint64_t seed, Tally& own) {
    plan.seed = seed;
    own["runs with a violation"] += audit(plan, one->count() > 0, own) ? 0 : 1;
  });
  print_summary(tally);
  return tally["runs with a violation"] + tally["runs that failed"] == 0 ? 0 : 1;
}

}  // namespace
}  // namespace kith::simulation

int main(int count, char** arguments) {
  try {
    return kith::simulation::simulate(count, arguments);
  } catch (const std::exception& error) {
    std::cerr << "simulate: " << error.what() << '\n';
    return 2;
  }
}
