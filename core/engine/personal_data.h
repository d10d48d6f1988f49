#pragma once

#include <string>
#include <vector>

#include "core/engine/engine.h"

// Everything that Kith keeps about one person: taking it out, putting it back, and removing it.
namespace kith {

/// Forgetting takes several steps. This records that it is owed, in the transaction that confirms it, and gives
/// `parting`.
std::vector<Note> begin_forgetting(Scene& scene);
/// Finishes what a crash interrupted.
void resume_forgetting(Engine& engine);
/// `parting` is all that remains: the notes with which the agent says goodbye.
void forget_person(Engine& engine, const std::string& person, const std::vector<Note>& parting);

}  // namespace kith
