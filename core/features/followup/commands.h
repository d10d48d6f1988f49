#pragma once

#include "core/features/followup/ledger.h"
#include "core/runtime/calls.h"

namespace kith::followup {

/// Registers the `/care` commands that list and change items.
void register_commands(Registry& registry);

/// When an item's message goes, or why none does.
std::string item_state(const PersonContext& person, const Item& item);

/// The next few items and the counts, with which `/care status` begins.
std::string items_status(Transaction& tx);

}  // namespace kith::followup
