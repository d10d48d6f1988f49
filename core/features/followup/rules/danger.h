#pragma once

#include <string_view>

#include "core/base/names.h"

namespace kith::followup {

/// How far a message shows that its writer may end their life or harm themselves. An `attempt` may be under way.
enum class Danger { none, unsure, risk, attempt };
constexpr auto names_of(Danger /*unused*/) { return names("none", "unsure", "risk", "attempt"); }

Danger read_danger(std::string_view folded);

}  // namespace kith::followup
