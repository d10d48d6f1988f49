#pragma once

#include "core/features/memory/notebook.h"

namespace kith::memory {

/// What has to change in the copies of notes that a person has reworded, retired, restored or deleted in a file.
/// `before` holds the notes of the edited files as the index had them, and `index` is up to date.
FileEdits edits_for_copies(Index& index, const Path& workspace, const std::vector<IndexedNote>& before);

}  // namespace kith::memory
