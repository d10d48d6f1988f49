#pragma once

#include "core/features/followup/turn.h"

// What the rules infer from a message that asks for nothing: an event, a state or a topic to come back to.
namespace kith::followup {

/// Keeps the event, state or topic that the message was classified as, and adds it to `result`.
void take_concern(Ledger& ledger, const Text& message, const Classification& classified, TurnResult& result);

}  // namespace kith::followup
