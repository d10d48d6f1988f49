#pragma once

#include "core/features/followup/items/ledger.h"

// Follow-up's side of outreach.
namespace kith::followup {

/// Turns the ledger's changes so far into proposals for outreach, notes and traces.
void plan_messages(Transaction& tx);

/// How the item's message would be worded now.
outreach::Draft draft_message(const PersonContext& person, const Item& item);

std::shared_ptr<MessageSource> make_message_source();

}  // namespace kith::followup
