#pragma once

#include <vector>

#include "core/features/followup/ledger.h"
#include "core/features/followup/statements.h"

// Taking back a closing or a move.
namespace kith::followup {

/// The items of the last closing or move that can still be undone.
std::vector<Item> last_changed(const Ledger& ledger);
/// Gives the item the state and the time that it had before. A reminder whose time has passed meanwhile goes at once.
void undo_change(Ledger& ledger, Item& item);
/// Undoes what "undo" or "no, I haven't" refers to, and returns those items.
std::vector<Item> take_undo(Ledger& ledger, std::string_view folded, const std::vector<Statement>& said);

}  // namespace kith::followup
