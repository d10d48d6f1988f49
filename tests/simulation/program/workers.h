#pragma once

#include "tests/simulation/world/run.h"

namespace kith::simulation {

/// Whether SIGINT or SIGTERM has come.
bool is_asked_to_stop();

/// Runs the seeds from `first` to `last` in so many processes, and adds up their tallies. After SIGINT or SIGTERM no
/// further run begins. A run that throws or crashes is named on the standard output, and counted as failed.
Tally share_out(uint64_t first, uint64_t last, unsigned workers, const std::function<void(uint64_t, Tally&)>& run_seed);

}  // namespace kith::simulation
