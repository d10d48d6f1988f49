#pragma once

#include <gtest/gtest.h>

#include "tests/simulation/audit/auditor.h"
#include "tests/simulation/world/run.h"

namespace kith::simulation {

using Events = std::vector<Event>;

inline Events record(const Plan& plan, Tally& tally) {
  Events events;
  run(
      plan, [&](const Event& event) { return events.push_back(event), true; }, tally);
  return events;
}

inline constexpr int kQuickDays = 10;
inline constexpr uint64_t kQuickSeeds = 3;
/// Any change to Kith changes what a seed meets, so a few more stand by for what the usual ones miss.
inline constexpr uint64_t kMostQuickSeeds = 24;

struct Recording {
  Events events;
  Tally tally;
};

/// A run of the `busy` mix. It is made once, since the quick set and the saboteurs both use it.
inline const Recording& quick_run(uint64_t seed) {
  static std::map<uint64_t, Recording> runs;
  const auto [entry, is_new] = runs.try_emplace(seed);
  if (is_new) entry->second.events = record({seed, kQuickDays}, entry->second.tally);
  return entry->second;
}

/// One line for each violation.
inline std::string audit(const Events& events) {
  Auditor auditor;
  for (const Event& event : events) auditor.take(event);
  std::string found;
  for (const Violation& violation : auditor.violations())
    found.append(name_of(violation.rule)).append(": ").append(violation.detail).append("\n");
  return found;
}

}  // namespace kith::simulation
