#pragma once

#include <string>
#include <vector>

#include "core/runtime/runtime.h"

// Everything that Kith keeps about one person: taking it out, and removing it.
namespace kith {

Json export_person(Runtime& runtime, const std::string& person_id);
/// Removes what Kith wrote about them outside the database.
void remove_files(Runtime& runtime, const std::string& person_id);

/// Finishes forgetting anyone whose removal was interrupted by a crash.
void resume_forgetting(Runtime& runtime);
/// Deletes all that Kith keeps about the person, except `parting`, the notes with which the agent says goodbye.
void forget_person(Runtime& runtime, const std::string& person_id, const std::vector<ContextNote>& parting);

}  // namespace kith
