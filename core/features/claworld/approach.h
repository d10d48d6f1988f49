#pragma once

#include "core/base/files.h"
#include "core/features/claworld/actions.h"
#include "core/features/claworld/event.h"

// The words of an approach that Management makes. Management reads the owner's private notes and strangers' words in
// one turn, so nothing that it writes is sent to other people. It chooses whom to approach, and a separate call, which
// sees nothing private, writes to them.
namespace kith::claworld {

/// The argument of an approach that other people read.
std::string public_field(const Action& action);

/// The arguments with Management's own text replaced. The new text is written from the event, the world's description
/// and the open part of the owner's profile.
ToolResult with_public_text(const Service& service, const Path& workspace, const Event& event, const Action& action,
                            Json args);

}  // namespace kith::claworld
