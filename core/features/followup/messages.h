#pragma once

#include <string>

#include "core/features/followup/items/item.h"

namespace kith::followup {

/// The built-in message for an item. `matter` is its matter, made safe to send.
std::string builtin_message(const PersonContext& person, const Item& item, const std::string& matter);
/// What a model needs to know to word that message.
std::string message_brief(const PersonContext& person, const Item& item);

}  // namespace kith::followup
