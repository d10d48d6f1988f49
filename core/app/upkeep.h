#pragma once

#include "core/runtime/runtime.h"

// Work that has to happen at some time although nobody is talking. One job without delivery serves all of it.
namespace kith {

/// When background work is next due. It is empty while none is pending, so that no job is left if Kith is removed.
std::optional<Instant> next_upkeep(const Registry& registry, store::Database& db);
void run_upkeep(Runtime& runtime);

/// When each piece of background work last failed, by its name.
inline constexpr store::Document<std::map<std::string, Instant>> kUpkeepFailures{"upkeep_failures"};

}  // namespace kith
