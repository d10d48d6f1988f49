#pragma once

#include "core/features/companion/state.h"

namespace kith::companion {

/// The persona for the system prompt. It depends on the persona, the stage and the language, and on nothing else.
std::string persona_block(const Companion& companion);

/// Follows one message of the user's, and notes for the agent the little that applies to this turn. `notice_every` is
/// how often to say that this is an AI, or zero.
void converse(Companion& companion, const Text& message, Gravity gravity, Seconds notice_every);

}  // namespace kith::companion
