#pragma once

#include <optional>

#include "core/engine/engine.h"

// Work that has to happen at some time although nobody is talking. One job without delivery serves all of it.
namespace kith {

/// Nothing while no work is pending, so that no job outlives Kith for long.
std::optional<Instant> next_upkeep(const Parts& parts, store::Database& db);
void run_upkeep(Engine& engine);

}  // namespace kith
