#pragma once

#include "core/runtime/calls.h"

namespace kith {

/// Runs a tool that sends messages. If it fails on a disk error while a message is waiting, the job for that message is
/// used up and no new ticket can be stored. This then asks the host for a job that only wakes Kith a little later.
Result<Json> with_wake_up(Runtime& runtime, const std::function<Result<Json>()>& work);

}  // namespace kith
