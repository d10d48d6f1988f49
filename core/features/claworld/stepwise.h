#pragma once

#include <functional>
#include <string>

#include "core/base/host.h"
#include "core/features/claworld/management.h"

namespace kith::claworld {

using ToolRunner = std::function<Json(const std::string& tool, const Json& args)>;

enum class StepsEnd { done, named_no_tool };

/// Runs a Management turn as a series of completions, each of which names one call of `tools`. It needs no session,
/// so it serves on a runtime that cannot withhold its own tools from a turn, such as Codex.
Result<StepsEnd> manage_stepwise(Host& host, const Briefing& briefing, const Strings& tools, const ToolRunner& run);

}  // namespace kith::claworld
