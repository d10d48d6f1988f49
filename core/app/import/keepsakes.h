#pragma once

#include "core/app/import/run.h"
#include "core/features/companion/state.h"

namespace kith::importer {

/// Jokes, stories, promises, wishes, firsts, milestones and the birthday.
void bring_keepsakes(Run& run, companion::Companion& companion, const Relationship& old);
/// The profile, the interests and the moods.
void bring_portrait(Run& run, companion::Companion& companion, const Relationship& old);

}  // namespace kith::importer
