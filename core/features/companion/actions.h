#pragma once

#include "core/features/companion/state.h"
#include "core/runtime/caller.h"
#include "core/runtime/part.h"

namespace kith::companion {

/// Does one action of `kith_companion`, whose arguments have passed its schema. Commands come through here too.
Result<Json> act(Transaction& tx, const Json& args, Role role);

/// The reply to `/clawmate ARGUMENTS`.
CommandReply run_clawmate(Transaction& tx, std::string_view arguments);
/// The arguments of `/clawmate` that a whole message stands for, if it is a command in plain words.
std::optional<std::string> spoken_command(const PersonContext& person, const Text& message);

Json status_of(const Companion& companion);
/// The relationship and the profile, for the page.
Json overview_of(Transaction& tx);
/// A trait's value in words.
std::string trait_text(const PersonContext& person, Dimension dimension, const Trait& trait);
inline constexpr auto kExportedShapes = names("user_profile", "shared_memories", "message_pool");
inline Path shape_file(const Path& workspace, std::string_view shape) {
  return workspace / "kith" / "export" / (std::string(shape) + ".json");
}
/// One for each of `kExportedShapes`.
Json export_shapes(const Companion& companion);

}  // namespace kith::companion
