#pragma once

#include <string>
#include <vector>

#include "core/engine/engine.h"

// Everything that Kith keeps about one person: taking it out, putting it back, and forgetting it.
namespace kith {

/// Handles "forget me" and the message that confirms it. Returns whether this was either.
bool obey_forgetting(Visit& visit, const Text& message);
/// The reply to `/care forget`, which has to come twice.
std::string forget_command(Visit& visit, std::string_view words);
/// `parting` is all that remains: the notes with which the agent says goodbye.
void forget_person(Engine& engine, const std::string& person, const std::vector<Note>& parting);

}  // namespace kith
