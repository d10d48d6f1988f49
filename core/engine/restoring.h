#pragma once

#include "core/engine/tools.h"

// Putting an export back. It is tried out on an empty Kith, then staged on disk, and only then applied. From the moment
// that it is staged, whoever calls Kith next finishes it, so that nobody sees a part of it.
namespace kith {

Result<Json> restore_person(const Call& call);
/// Finishes a restore that a kill interrupted, or waits for one that is under way.
void resume_restoring(Engine& engine);
/// Deletes whatever exports an interrupted restore left on disk.
void remove_staged_exports(const Places& places);

}  // namespace kith
