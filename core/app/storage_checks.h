#pragma once

#include "core/runtime/findings.h"
#include "core/runtime/runtime.h"

namespace kith {

/// The doctor's findings about the database and its snapshots. Call it outside any transaction.
void examine_storage(Runtime& runtime, bool fix, bool recovered, Findings& findings);

}  // namespace kith
