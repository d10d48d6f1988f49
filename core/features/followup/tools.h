#pragma once

#include "core/features/followup/items/ledger.h"
#include "core/runtime/calls.h"

namespace kith::followup {

void register_tools(Registry& registry);

/// The items as callers see them.
Json describe_all(const PersonContext& person, const std::vector<Item>& items);

// `render` and `complete` do these when they are given an item's id.
Result<Json> render_item(Transaction& tx, const std::string& id);
Result<Json> complete_item(Transaction& tx, const std::string& id);

}  // namespace kith::followup
