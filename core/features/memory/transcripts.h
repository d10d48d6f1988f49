#pragma once

#include "core/features/memory/gate.h"
#include "core/features/memory/service.h"

namespace kith::memory {

/// The verdict as tools give it. A weak result is also an offer to search the transcripts, which the user's next
/// messages can accept.
Json gate_json(Service& service, const ToolCall& call, const Verdict& verdict);

/// Keeps the current message, and the reply to it, out of the mirror.
void keep_turn_out_of_mirror(PersonContext& person);

}  // namespace kith::memory
