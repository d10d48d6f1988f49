#pragma once

#include <gtest/gtest.h>

#include "tests/simulation/audit/auditor.h"
#include "tests/simulation/world/run.h"

namespace kith::simulation {

using Events = std::vector<Event>;

/// Under a sanitizer the engine is some thirty times slower, and one short run has to do.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

inline Events record(const Plan& plan, Tally& tally) {
  Events events;
  run(
      plan, [&](const Event& event) { return events.push_back(event), true; }, tally);
  return events;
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
