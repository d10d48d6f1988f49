#pragma once

#include "core/features/followup/items/ledger.h"
#include "core/runtime/calls.h"

namespace kith::followup {

/// Registers the `/care` commands that list and change items.
void register_commands(Registry& registry);

/// The next few items and the counts, with which `/care status` begins.
std::string items_status(Transaction& tx);

}  // namespace kith::followup
