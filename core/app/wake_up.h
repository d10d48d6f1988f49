#pragma once

#include "core/runtime/calls.h"

namespace kith {

/// Runs a tool by which messages go out. If the disk fails it while one is waiting, this asks the host for a job that
/// only wakes Kith a little later, since the job that was to carry the message is spent and nothing can be recorded.
Result<Json> with_wake_up(Runtime& runtime, const std::function<Result<Json>()>& work);

}  // namespace kith
