// A made-up life on the simulated host, which the benchmarks of speed and of tokens share. Its messages are the
// sentences of training/, so that they vary and share words as real ones do. A stand-in model reads and words.
#pragma once

#include <unistd.h>

#include <ctime>
#include <set>

#include "core/base/random.h"
#include "core/base/utf8.h"
#include "plugin/cli/simulated_host.h"

namespace kith::bench {

/// Where a sync costs nothing, if there is such a place.
inline Path quick_folder() {
  return std::filesystem::is_directory("/dev/shm") ? "/dev/shm" : std::filesystem::temp_directory_path();
}

class Scratch {
 public:
  explicit Scratch(const Path& parent) {
    std::string name = parent / "bench-XXXXXX";
    if (!::mkdtemp(name.data())) throw Failure(Code::storage, "cannot make a folder in " + parent.string());
    path = std::filesystem::absolute(name);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  Path path;
};

/// The sentences with a label, in the files whose names start with `prefix`. Their order is mixed, but always the same.
inline Strings sentences(const Path& folder, std::string_view label, std::string_view prefix = "") {
  std::vector<Path> files(std::filesystem::directory_iterator(folder), {});
  std::sort(files.begin(), files.end());
  Strings found;
  for (const Path& file : files) {
    if (!file.filename().string().starts_with(prefix)) continue;
    const std::string text = *read_file(file);
    for (const auto line : lines_of(text)) {
      if (const auto fields = split(line, '\t'); fields[0] == label) found.emplace_back(fields.back());
    }
  }
  Random(1).shuffle(found);
  return found;
}

/// What a person says, in the languages whose codes start with `language`.
struct Talk {
  explicit Talk(std::string_view language = "")
      : chatter(sentences("training/routing", "casual", language)),
        requests(sentences("training/routing", "task", language)),
        events(sentences("training/routing", "event", language)),
        facts(sentences("training/drift", "stands", language)) {}

  Strings chatter, requests, events, facts;
};

inline Json expect_ok(Json answer) {
  if (answer["ok"] != true) throw Failure(Code::internal, dump(answer));
  return std::move(answer["result"]);
}

/// Processor time, which other programs disturb least.
template <typename Work>
double processor_ms(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct Pace {
  int conversations;
  int messages_each;
  bool with_small_talk = true;
};
inline constexpr Pace kLightDay{2, 4};
inline constexpr Pace kHeavyDay{5, 16};
/// What a heavy day leaves in the store for more than a week, at a fraction of the cost.
inline constexpr Pace kHeavyDayInBrief{1, 80, false};

/// Milliseconds of processor time.
struct Costs {
  /// Before and after each reply.
  double turns = 0;
  /// The reconciler with its snapshots, and all that the scheduler runs: readings, messages and memory's jobs.
  double upkeep = 0;
  /// The part of the upkeep that runs while the person sleeps.
  double night = 0;
};

/// Of 80 messages, six state a fact, three ask for a reminder, one tells of an event and one has the agent keep a
/// note. The rest are small talk. A new folder starts a life, and a used one goes on with its own.
class Life {
 public:
  Life(const Path& home, const Talk& talk)
      : host(home, {.model = [this](const Json& request) { return complete(request); }}), talk_(talk) {
    if (!host.is_new()) return;
    host.now = kBirth;
    call("kith_setup",
         {{"timezone", "UTC"}, {"sleep_time", "23:00"}, {"wake_time", "07:00"}, {"proactive_care", true}});
  }

  Json call(const std::string& tool, const Json& args) const {
    return expect_ok(host.client().call(tool, args, caller_));
  }

  /// All that a reply waits for. Gives the stable block and the turn's notes.
  Json turn(const std::string& text) {
    caller_["turn"] = format_utc(host.now);
    call("intercept_message", {{"text", text}});
    return call("build_runtime_context", Json::object());
  }

  void live_a_day(Pace pace) {
    const auto day = std::chrono::ceil<Days>(host.now);
    auto number = static_cast<size_t>((day - kBirth) / Days(1) * pace.conversations * pace.messages_each);
    const double night = processor_ms([&] { host.advance(day + 7h); });
    costs.night += night;
    costs.upkeep += night;
    for (int conversation = 0; conversation < pace.conversations; ++conversation) {
      wait_until(day + 8h + conversation * Minutes(15h) / pace.conversations);
      for (int i = 0; i < pace.messages_each; ++i, ++number) {
        if (pace.with_small_talk || !is_small_talk(number % kCycle)) exchange(number);
      }
    }
    wait_until(day + 23h);
    host.take_sent();
  }

  cli::SimulatedHost host;
  Costs costs;
  std::function<void(const Json& context)> on_turn;
  std::function<void(const Json& request, const std::string& answer)> on_completion;

 private:
  static constexpr Instant kBirth = std::chrono::sys_days(std::chrono::year(2027) / 1 / 4);
  static constexpr size_t kCycle = 80;
  static constexpr size_t kEventPlace = 40;
  static constexpr size_t kNotePlace = 60;
  static constexpr auto kKinds = names("life", "like", "person", "other", "goal", "like", "health", "other");

  static const std::string& nth(const Strings& all, size_t number) { return all[number % all.size()]; }

  static bool states_fact(size_t place) { return place % 13 == 3; }
  static bool asks_reminder(size_t place) { return place % 27 == 5; }
  static bool is_small_talk(size_t place) {
    return !states_fact(place) && !asks_reminder(place) && place != kEventPlace && place != kNotePlace;
  }

  std::string message(size_t number) {
    const size_t cycle = number / kCycle;
    const size_t place = number % kCycle;
    if (states_fact(place)) return *facts_.insert(nth(talk_.facts, cycle * 7 + place / 13)).first;
    if (asks_reminder(place)) return nth(talk_.requests, cycle * 3 + place / 27);
    return place == kEventPlace ? nth(talk_.events, cycle) : nth(talk_.chatter, number);
  }

  /// Makes the calls that the adapter makes for one message.
  void exchange(size_t number) {
    const std::string text = message(number);
    const std::string reply = nth(talk_.chatter, number * 7 + 1) + " " + nth(talk_.chatter, number * 11 + 2);
    Json context;
    costs.turns += processor_ms([&] {
      call("identify", Json::object());
      context = turn(text);
      if (number % kCycle == kNotePlace) call("kith_remember", {{"text", nth(talk_.facts, number / kCycle * 7 + 6)}});
    });
    if (on_turn) on_turn(context);
    costs.upkeep += processor_ms([&] { host.reconcile(false); });
    costs.turns += processor_ms([&] { call("agent_replied", {{"text", reply}}); });
    costs.upkeep += processor_ms([&] { host.reconcile(false); });
    wait_until(host.now + 1min);
  }

  void wait_until(Instant at) {
    costs.upkeep += processor_ms([&] { host.advance(at); });
  }

  std::string complete(const Json& request) {
    std::string answer = request["purpose"] == "reading"   ? read(request["prompt"])
                         : request["purpose"] == "wording" ? "I was just thinking of you. How is it all going today?"
                                                           : "{}";
    if (on_completion) on_completion(request, answer);
    return answer;
  }

  /// Keeps each fact that the person has stated since the last reading.
  std::string read(const std::string& prompt) {
    Json changes = Json::array();
    std::erase_if(facts_, [&](const std::string& fact) {
      if (!contains(prompt, fact)) return false;
      Strings occasions;
      for (const auto word : split(fact, ' ')) {
        if (word.size() > 5 && word.size() < 20) occasions.emplace_back(word);
      }
      changes.push_back({{"type", "fact"},
                         {"quote", fact},
                         {"text", fact},
                         {"kind", kKinds.at(hash_of(fact) % kKinds.size())},
                         {"occasions", occasions}});
      return true;
    });
    return dump({{"changes", changes}});
  }

  const Talk& talk_;
  Json caller_{{"role", "host"}, {"person", "owner"}, {"route", {{"channel", "bench"}, {"to", "owner"}}}};
  /// The facts that have been stated and not yet read.
  std::set<std::string> facts_;
};

}  // namespace kith::bench
