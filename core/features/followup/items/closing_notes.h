#pragma once

#include "core/features/followup/items/item.h"
#include "core/runtime/transaction.h"

// The notes that memory gets when the user finishes an item. An event's outcome is noted at once. A finished task is
// noted a day later, so that a closing which is undone leaves no note behind.
namespace kith::followup {

inline constexpr Hours kClosingNoteWait{24};

/// Whether the item was closed in a way that gives a note, and that note has to wait.
bool closing_note_waits(const Item& item);
/// Does nothing for an item that was dropped or has lapsed.
void publish_closing_note(Transaction& tx, const Item& item);
/// Tells memory that a closed item is open again, if it has already been told that the item was finished.
void correct_closing_note(Transaction& tx, const Item& closed);

}  // namespace kith::followup
