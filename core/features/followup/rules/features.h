#pragma once

#include <string>
#include <string_view>

#include "core/language/linear_model.h"
#include "core/language/own_words.h"
#include "core/language/text.h"

// What the three models see. The trainer and the engine both call these, so a change here needs `scripts/train`.
namespace kith::followup {

enum class Label { casual, task, event, state, mood, parked };
constexpr auto names_of(Label /*unused*/) { return names("casual", "task", "event", "state", "mood", "parked"); }

enum class Effect { open, closed, moved };
constexpr auto names_of(Effect /*unused*/) { return names("open", "closed", "moved"); }

enum class Risk { safe, risk };
constexpr auto names_of(Risk /*unused*/) { return names("safe", "risk"); }

Features routing_features(std::string_view folded);
Features crisis_features(std::string_view folded);
Features reply_features(std::string_view folded_opening, std::string_view folded_reply);

}  // namespace kith::followup
