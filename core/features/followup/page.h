#pragma once

#include "core/features/followup/items/item.h"
#include "core/runtime/registry.h"

// What the page shows of plans, and the command behind its form for them.
namespace kith::followup {

/// An item as the page lists it, with all that its buttons and its form need.
Json page_row(Transaction& tx, const Item& item);
/// Why the item's next message waits or will wait, or nothing if it goes at its own time.
std::string hold_of(Transaction& tx, const Item& item);
/// Whether a message about the item has gone lately, and the user has not answered it.
bool awaits_answer(const PersonContext& person, const Item& item);

/// Registers the list of plans, and the two below.
void register_page_section(Registry& registry);
void register_page_week(Registry& registry);
void register_plan_form(Registry& registry);

}  // namespace kith::followup
