#include "tests/simulation/recording.h"

namespace kith::simulation {
namespace {

/// A run in which one of these never happened would pass for the wrong reason.
std::vector<std::string> what_has_to_happen() {
  std::vector<std::string> names{"deeds during a callback",     "outsiders' turns",
                                 "people whose clocks changed", "requests met by the agent",
                                 "requests met by the reading", "subjects forbidden"};
  const auto add = [&](const std::string& group, std::initializer_list<const char*> members) {
    for (const char* member : members) names.push_back(group + member);
  };
  add("sent: ", {"delegated_task", "sensitive_event", "watchful_state", "parked_topic", "report", "morning", "lunch",
                 "dinner", "evening", "random"});
  add("fault: ", {"late job", "doubled job", "lost job", "failed delivery", "uncertain delivery", "unreported delivery",
                  "slow delivery", "channel outage", "refused callback", "hung model", "failed model", "leaky model",
                  "clock forward", "clock back", "downtime", "doubled frame", "model outage"});
  add("fault: crash at ", {"now_ms", "cron_list", "cron_add", "cron_remove", "complete", "session_run", "http"});
  add("deed: ", {"answer",    "close",       "snooze",     "travel", "hours",       "limits",   "check-ins",
                 "greetings", "stop",        "good night", "crisis", "forget",      "remember", "recall",
                 "style",     "new session", "repeat",     "nag",    "appointment", "space",    "grieve"});
  add("repeats: ", {"course", "daily", "twice a day", "weekly", "monthly"});
  add("", {"occurrences skipped", "occurrences moved", "repeats paused", "appointments moved", "trips", "shifts",
           "subjects erased"});
  add("model: ", {"wording", "reading", "style", "claworld_chat"});
  add("reading: ", {"right", "wrong", "hostile", "malformed"});
  add("language: ", {"en", "zh-CN", "zh-TW"});
  add("jobs: ", {"upkeep"});
  return names;
}

TEST(Simulation, OfTheQuickSetBreaksNoRuleAndMeetsEverything) {
  std::vector<std::string> unmet = what_has_to_happen();
  for (uint64_t seed = 1; seed <= kQuickSeeds || (!unmet.empty() && seed <= kMostQuickSeeds); ++seed) {
    const Recording& recording = quick_run(seed);
    EXPECT_EQ(audit(recording.events), "") << "scripts/simulate --seed " << seed << " --days " << kQuickDays;
    std::erase_if(
        unmet, [&](const std::string& name) { return recording.tally.contains(name) && recording.tally.at(name) > 0; });
  }
  EXPECT_EQ(unmet, std::vector<std::string>());
}

/// The tests of this suite are short enough for a sanitizer.
TEST(ShortSimulation, OfABusyHouseholdBreaksNoRule) {
  Tally tally;
  EXPECT_EQ(audit(record({25, 3}, tally)), "") << "scripts/simulate --seed 25 --days 3";
  EXPECT_GT(tally["turns"], 20);
}

TEST(ShortSimulation, OfAHeavyUserBreaksNoRule) {
  Tally tally;
  const int days = 2;
  EXPECT_EQ(audit(record({1, days, "heavy"}, tally)), "") << "scripts/simulate --mix heavy --seed 1 --days " << days;
  EXPECT_GT(tally["turns"], 20 * days);
}

TEST(Simulation, IsTheSameForTheSameSeedAndOnlyThen) {
  const auto timeline = [](uint64_t seed) {
    Tally tally;
    std::string lines;
    for (const Event& event : record({seed, 1}, tally)) lines += describe(event) + "\n";
    return std::pair(lines, tally);
  };
  const auto first = timeline(11);
  EXPECT_TRUE(first == timeline(11));
  EXPECT_FALSE(first == timeline(12));
}

}  // namespace
}  // namespace kith::simulation
