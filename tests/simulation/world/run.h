#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "tests/simulation/audit/events.h"

namespace kith::simulation {

/// One Gateway with its people, for some days. The same plan gives the same events.
struct Plan {
  uint64_t seed = 1;
  int days = 30;
  /// An entry of `mixes` in world.json.
  std::string mix = "busy";
  /// Once this returns true the run has no more days, and ends as any other does.
  std::function<bool()> is_cut_short{};
  /// If the witness stops the run, its state folder is copied here.
  std::string keep_in{};
};

/// How often each thing happened, by names such as `sent: morning`.
using Tally = std::map<std::string, int64_t>;
/// Returns whether the run goes on.
using Witness = std::function<bool(const Event&)>;

/// Runs in a new folder under the system's temporary one, and adds to the tally.
void run(const Plan& plan, const Witness& witness, Tally& tally);

}  // namespace kith::simulation
