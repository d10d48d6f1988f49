#pragma once

#include "core/outreach/outbox.h"
#include "core/runtime/transaction.h"

// The Done, Snooze and Tomorrow buttons under a delivered reminder.
namespace kith::followup {

/// The buttons for a message that has just been handed over, as `render` gives them: one row of `{label, value}` for
/// each reminder in it. The buttons of earlier messages about the same plans stop working, unless this is a nag.
Json offer_buttons(Transaction& tx, const outreach::Send& send);

/// Registers `press_button`.
void register_buttons(Registry& registry);

}  // namespace kith::followup
