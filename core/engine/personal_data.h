#pragma once

#include <string>
#include <vector>

#include "core/engine/engine.h"

// Everything that Kith keeps about one person: taking it out, and removing it.
namespace kith {

Path workspace_of(Engine& engine, const std::string& person);
Json export_person(Engine& engine, const std::string& person);
/// Removes what Kith wrote about them outside the database.
void remove_files(Engine& engine, const std::string& person, const Path& workspace);

/// Forgetting takes several steps. This records that it is owed, in the transaction that confirms it, and gives
/// `parting`.
std::vector<Note> begin_forgetting(Scene& scene);
/// Finishes what a crash interrupted.
void resume_forgetting(Engine& engine);
/// `parting` is all that remains: the notes with which the agent says goodbye.
void forget_person(Engine& engine, const std::string& person, const std::vector<Note>& parting);

}  // namespace kith
