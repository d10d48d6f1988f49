// How learning and checking grow with the number of samples. The baseline is the run with 1,000.
#include <unistd.h>

#include <iostream>

#include "core/base/random.h"
#include "core/features/style/background.h"
#include "plugin/cli/simulated_host.h"

namespace kith {
namespace {

constexpr int kRepeats = 5;

/// Each joins two background messages, so that nearly all differ.
Strings make_samples(size_t count) {
  Random random(1);
  const Strings& pool = style::background(false);
  Strings samples(count);
  for (auto& sample : samples) {
    sample = pool[random.below(pool.size())] + " ";
    sample += pool[random.below(pool.size())];
  }
  return samples;
}

double median_milliseconds(cli::SimulatedHost& host, const Json& args) {
  std::vector<double> times;
  for (int i = 0; i < kRepeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    const Json answer = host.call("kith_style", args);
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    if (answer["ok"] != true) throw Failure(Code::internal, dump(answer));
  }
  std::sort(times.begin(), times.end());
  return times[kRepeats / 2];
}

void run(const Path& home) {
  cli::SimulatedHost host(home);
  double baseline = 0;
  for (const size_t count : {1'000, 10'000, 100'000}) {
    const double learn = median_milliseconds(
        host, {{"action", "learn"}, {"channel", "sms"}, {"consent", true}, {"samples", make_samples(count)}});
    const double check =
        median_milliseconds(host, {{"action", "check"}, {"channel", "sms"}, {"text", "Dear all, see you at six."}});
    if (baseline == 0) baseline = learn;
    std::cout << "style, " << count << " samples: learn " << decimal(learn, 0) << " ms ("
              << decimal(learn / baseline, 1) << " times the baseline), check " << decimal(check, 1) << " ms\n";
  }
}

}  // namespace
}  // namespace kith

int main() {  // NOLINT(bugprone-exception-escape): a failure should end the benchmark
  const auto home = std::filesystem::temp_directory_path() / ("kith-bench-style-" + std::to_string(::getpid()));
  kith::run(home);
  std::filesystem::remove_all(home);
}
