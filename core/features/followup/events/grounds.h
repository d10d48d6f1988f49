#pragma once

#include <optional>

#include "core/features/followup/items/item.h"

// What the rules may send a check-in about. Anything else that they notice is kept as a guess.
namespace kith::followup {

/// Whether the item's matter plainly names an event, a trouble or a put-off decision of the user's or of someone close.
bool is_plainly_named(const Item& item);
/// The kind of an event or a trouble that is so plainly named that it is tracked whatever the n-gram model reads.
std::optional<Kind> plainly_named_kind(const PersonContext& person, const Text& message);
/// Whether the agent's words plainly promise a check-in, and the item's matter gives it a subject.
bool is_plainly_promised(const Item& item);

}  // namespace kith::followup
