#pragma once

#include "core/features/memory/jobs.h"

// A person's own look at their notes, and their changes. These read only the files concerned, however many there are.
namespace kith::memory {

/// The newest first.
std::vector<IndexedNote> latest_notes(Index& index, size_t limit, size_t skip, bool with_retired, Instant now);
/// A note with those that it replaced and those that replaced it, the newest first. Empty if there is no such note.
std::vector<IndexedNote> versions_of(Index& index, const Path& workspace, std::string_view id);

/// The notes of every file that holds this note, a copy of it or what replaced it: all that revising it can change.
std::vector<StoredNote> notes_around(Index& index, const Path& workspace, std::string_view id);
/// Retires the note in favour of a new one with these words. False if there is no such note.
bool correct_note(JobRun& run, std::string_view id, const std::string& text);
/// Removes the note and all with the same words, from the archive too. False if there is no such note.
bool delete_note(Notebook& notebook, std::string_view id);

}  // namespace kith::memory
