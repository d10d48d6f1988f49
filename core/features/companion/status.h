#pragma once

#include "core/features/companion/state.h"

// The companion as JSON, for the tool's results, the page and the exported files.
namespace kith::companion {

Json status_of(const Companion& companion);
/// Every persona, and what is wrong with the user's own files.
Json personas_of(const Companion& companion);
/// Registers what the page shows of the relationship and the profile, and its command for traits.
void register_page(Registry& registry);
/// A trait's value in words.
std::string trait_text(const PersonContext& person, Dimension dimension, const Trait& trait);

/// The names of the three files that ClawMate kept, without `.json`.
inline constexpr auto kExportedShapes = names("user_profile", "shared_memories", "message_pool");
inline Path shape_file(const Path& workspace, std::string_view shape) {
  return workspace / "kith" / "export" / (std::string(shape) + ".json");
}
/// The content of each of `kExportedShapes`, by name.
Json export_shapes(const Companion& companion);

}  // namespace kith::companion
