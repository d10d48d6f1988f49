#include "tests/simulation/program/workers.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <memory>
#include <sstream>

namespace kith::simulation {
namespace {

/// In memory that all the processes share, so that a signal to any of them stops them all.
struct SharedState {
  std::atomic<uint64_t> next_seed;
  std::atomic<bool> stopping;
};
SharedState* shared_state = nullptr;

using Report = std::unique_ptr<FILE, int (*)(FILE*)>;

/// Reports each run as lines of a count and its name. The line `begun` comes before the run, with the seed.
void work(uint64_t last, FILE* report, const std::function<void(uint64_t, Tally&)>& run_seed) {
  for (uint64_t seed = 0; !is_asked_to_stop() && (seed = shared_state->next_seed++) <= last;) {
    std::fputs((std::to_string(seed) + " begun\n").c_str(), report);
    std::fflush(report);
    Tally tally{{"runs", 1}};
    const std::clock_t began = std::clock();
    try {
      run_seed(seed, tally);
    } catch (const std::exception& error) {
      std::cout << "seed " << seed << " failed: " << error.what() << '\n';
      ++tally["runs that failed"];
    }
    tally["CPU milliseconds"] = (std::clock() - began) * 1000 / CLOCKS_PER_SEC;
    for (const auto& [what, count] : tally) std::fputs(((std::to_string(count) + " ") += what + "\n").c_str(), report);
    std::fflush(report);
    std::cout.flush();
  }
}

/// Waits for the worker, and adds what it has reported.
void collect(pid_t worker, FILE* report, Tally& tally) {
  int status = 0;
  while (::waitpid(worker, &status, 0) < 0 && errno == EINTR) {
  }
  if (std::fseek(report, 0, SEEK_SET) != 0) throw std::runtime_error("cannot read a worker's report");
  std::stringstream lines;
  for (int letter = 0; (letter = std::fgetc(report)) != EOF;) lines.put(static_cast<char>(letter));
  int64_t count = 0;
  int64_t last_seed = 0;
  for (std::string what; lines >> count >> std::ws && std::getline(lines, what);) {
    if (what == "begun") {
      last_seed = count;
    } else {
      tally[what] += count;
    }
  }
  if (status == 0) return;
  std::cout << "seed " << last_seed << " failed: its process ended with status " << status << '\n';
  ++tally["runs that failed"];
}

}  // namespace

bool is_asked_to_stop() { return shared_state && shared_state->stopping; }

Tally share_out(uint64_t first, uint64_t last, unsigned workers,
                const std::function<void(uint64_t, Tally&)>& run_seed) {
  void* memory = ::mmap(nullptr, sizeof(SharedState), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::runtime_error("cannot share memory");
  shared_state = new (memory) SharedState{first, false};
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int /*signal*/) { shared_state->stopping = true; });

  std::vector<std::pair<pid_t, Report>> started;
  while (started.size() < workers && started.size() <= last - first) {
    Report report(std::tmpfile(), std::fclose);
    const pid_t worker = report ? ::fork() : -1;
    if (worker < 0) throw std::runtime_error("cannot start a process");
    if (worker == 0) {
      work(last, report.get(), run_seed);
      ::_exit(0);
    }
    started.emplace_back(worker, std::move(report));
  }
  Tally tally;
  for (const auto& [worker, report] : started) collect(worker, report.get(), tally);
  return tally;
}

}  // namespace kith::simulation
