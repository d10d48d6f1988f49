#pragma once

#include "core/features/followup/rules/danger.h"
#include "core/person/person_context.h"
#include "core/runtime/turn_outcome.h"

namespace kith {

/// Tells the agent how to answer a message with signs of self-harm, and marks the outcome so that no feature keeps
/// or quotes its words. A reminder that the message asks for is therefore left to the agent.
void respond_to_danger(PersonContext& person, const Text& message, followup::Danger danger, TurnOutcome& outcome);

}  // namespace kith
