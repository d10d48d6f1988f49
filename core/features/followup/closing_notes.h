#pragma once

#include "core/features/followup/item.h"
#include "core/runtime/transaction.h"

// What memory is told of an item that the user has finished. The outcome of an event is told at once. That a task is
// done is told a day later, so that a closing which is taken back leaves no note behind.
namespace kith::followup {

inline constexpr Hours kClosingNoteWait{24};

/// Whether the item was closed in a way that gives a note, and that note has to wait.
bool closing_note_waits(const Item& item);
/// Does nothing for an item that was dropped or has lapsed.
void publish_closing_note(Transaction& tx, const Item& item);
/// Tells memory that a closed item is open again, if it has already been told that the item was finished.
void correct_closing_note(Transaction& tx, const Item& closed);

}  // namespace kith::followup
