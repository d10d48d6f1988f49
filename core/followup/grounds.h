#pragma once

#include <string_view>

#include "core/followup/item.h"

// What the rules may send a check-in about. Anything else that they notice is kept as a guess.
namespace kith::followup {

/// Whether the item's matter plainly names an event, a trouble or a put-off decision of the user's or of someone close.
bool is_plainly_named(const Item& item);
/// Whether the agent's words plainly promise a check-in, and the item's matter gives it a subject.
bool is_plainly_promised(const Item& item);

}  // namespace kith::followup
