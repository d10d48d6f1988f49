// What Kith itself spends on a peer's message as history grows, with a model and a service that answer at once.
// The baseline is the first chats of the same run.
#include <unistd.h>

#include <iostream>

#include "plugin/cli/simulated_host.h"

namespace kith {
namespace {

constexpr int kTurnsAChat = 4;
constexpr int kChatsTimed = 10;

double turn_milliseconds(const cli::SimulatedHost& host, int chat, int turn) {
  const std::string id = std::to_string(chat);
  const Json frame{{"event", "delivery"},
                   {"data",
                    {{"deliveryId", id + "-" + std::to_string(turn)},
                     {"sessionKey", "conversation:" + id},
                     {"chatRequestId", id},
                     {"commandText", std::string(200, 'a')}}}};
  const Json as_host{{"role", "host"}};
  const auto start = std::chrono::steady_clock::now();
  host.client().call("claworld_relay", {{"action", "receive"}, {"frame", dump(frame)}}, as_host);
  const Json answer = host.client().call("claworld_relay", {{"action", "work"}}, as_host);
  if (!answer.value("/result/worked"_json_pointer, false)) throw Failure(Code::internal, dump(answer));
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void run(const Path& home) {
  const Json settings{{"serverUrl", "http://127.0.0.1"}, {"appToken", "a-token-for-the-benchmark"}, {"agentId", "me"}};
  const cli::SimulatedHost host(home, {.model = [](const Json& /*question*/) { return std::string(200, 'b'); },
                                       .http =
                                           [](const Json& /*request*/) {
                                             return Json{{"status", 200}};
                                           },
                                       .config = {{"claworld", settings}}});
  double baseline = 0;
  int chat = 0;
  for (const int history : {0, 100, 500}) {
    std::vector<double> times;
    for (; chat < history + kChatsTimed; ++chat) {
      for (int turn = 0; turn < kTurnsAChat; ++turn) {
        const double time = turn_milliseconds(host, chat, turn);
        if (chat >= history) times.push_back(time);
      }
    }
    std::sort(times.begin(), times.end());
    const double median = times[times.size() / 2];
    if (baseline == 0) baseline = median;
    std::cout << "claworld, after " << history << " chats: " << decimal(median, 1) << " ms a message ("
              << decimal(median / baseline, 1) << " times the baseline)\n";
  }
}

}  // namespace
}  // namespace kith

int main() try {
  const kith::Path home = std::filesystem::temp_directory_path() / ("kith-bench-" + std::to_string(::getpid()));
  kith::run(home);
  std::filesystem::remove_all(home);
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
