#pragma once

#include "core/runtime/transaction.h"

namespace kith {

/// Changes settings. The keys are those of `manifest/settings.json`, and null puts a setting back to its default.
struct ChangeSettings {
  static constexpr std::string_view kType = "settings";
  Json values = Json::object();
};
inline void to_json(Json& out, const ChangeSettings& change) { out = change.values; }
inline void from_json(const Json& in, ChangeSettings& change) { change.values = in; }

void register_settings_change(Registry& registry);

/// Applies the settings that the rules found in a message, tells the agent, and adds them to the turn's outcome.
void apply_spoken_settings(Transaction& tx, const Json& values, const Text& message, TurnOutcome& outcome);

/// `key=value, key=value`.
std::string settings_line(const Json& settings);

}  // namespace kith
