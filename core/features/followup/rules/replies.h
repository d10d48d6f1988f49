#pragma once

#include <optional>
#include <vector>

#include "core/features/followup/items/ledger.h"
#include "core/runtime/change.h"

namespace kith::followup {

/// What a message did to the items that were already there.
struct Answered {
  std::vector<Item> closed, moved, restored;
  /// Spoken of, and still standing.
  std::vector<Item> standing;
  /// The reminders that it seems to close or move, though not beyond doubt. They are left as they were.
  std::vector<Item> doubtful;

  bool settled_any() const { return !closed.empty() || !moved.empty() || !restored.empty(); }
};

/// Closes, moves and restores the items that the message plainly settles. With `is_request` the message may only move
/// an item, and only if it says so. `reply_to` is the text of the message that the user quoted, if any.
Answered apply_reply(Ledger& ledger, const Text& message, bool is_request, std::string_view reply_to);

/// Applies a change to an item that the rules found in the message, tells the agent, and adds the item to `answered`.
/// A change that is refused leaves the item among the doubtful ones.
void apply_answer(Ledger& ledger, const Change& change, const Item& item, const Text& message, Answered& answered);

}  // namespace kith::followup
