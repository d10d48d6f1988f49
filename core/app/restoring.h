#pragma once

#include "core/runtime/calls.h"

// Restores an export. It is tried out on an empty Kith, then staged on disk, and only then applied. Once it is staged,
// the next call to Kith finishes it, so that no caller ever sees a half-restored person.
namespace kith {

Result<Json> restore_person(const ToolCall& call, Json data, bool replace);
/// Finishes a restore that a kill interrupted, or waits for one that is under way.
void resume_restoring(Runtime& runtime);
/// Deletes whatever exports an interrupted restore left on disk.
void remove_staged_exports(const Folders& folders);

}  // namespace kith
