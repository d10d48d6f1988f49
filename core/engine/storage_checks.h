#pragma once

#include "core/engine/engine.h"
#include "core/engine/findings.h"

namespace kith {

/// The doctor's findings about the database and its snapshots. Call it outside any transaction.
void examine_storage(Engine& engine, bool fix, Findings& findings);

}  // namespace kith
