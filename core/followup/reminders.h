#pragma once

#include "core/followup/turn.h"

namespace kith::followup {

/// Sets the reminders that a message asks for, and tells the agent what was set.
void take_requests(Ledger& ledger, const Text& message, TurnResult& result);

}  // namespace kith::followup
