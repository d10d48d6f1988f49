#pragma once

#include <optional>
#include <vector>

#include "core/features/followup/ledger.h"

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
/// an item, and only if it says so.
Answered apply_reply(Ledger& ledger, const Text& message, bool is_request);

}  // namespace kith::followup
