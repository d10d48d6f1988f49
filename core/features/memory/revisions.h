#pragma once

#include "core/features/memory/service.h"

// Finding and changing single notes. A note and its copies in other layers count as one. These functions read only
// the files concerned, however many there are, and must be called outside a transaction.
namespace kith::memory {

/// The `source` of a note that is a new wording of an earlier one.
inline constexpr std::string_view kCorrectionSource = "correction";

/// The newest first.
std::vector<IndexedNote> latest_notes(Index& index, size_t limit, size_t skip, bool with_retired, Instant now);
/// A note with those that it replaced and those that replaced it, the newest first. Empty if there is no such note.
std::vector<IndexedNote> versions_of(Index& index, const Path& workspace, std::string_view id);
/// The notes with all their fields, in the same order. One that has left its file meanwhile is missing.
std::vector<StoredNote> read_whole(const Path& workspace, const std::vector<IndexedNote>& notes);
std::optional<StoredNote> find_note(Notebook& notebook, std::string_view id);
/// Changes whenever the text does, so that an edit can say which wording it began from.
std::string revision_of(std::string_view text);

/// Retires a note. `successor` is the id of the note that replaces it, or empty.
void retire_note(const PersonNotes& own, std::string_view id, std::string_view successor = {});
/// Makes a note count again. Later wordings of the same note are retired, so that only one of them is true.
void restore_note(const PersonNotes& own, std::string_view id);
/// Removes one note and the copies made of it, but not another note that happens to have the same words.
void withdraw_note(Notebook& notebook, std::string_view id);
/// Removes a note, its earlier wordings and all notes with the same words, from the archive too. Returns their ids.
Strings delete_note(Notebook& notebook, std::string_view id);

}  // namespace kith::memory
