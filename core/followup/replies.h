#pragma once

#include <optional>
#include <vector>

#include "core/followup/ledger.h"

namespace kith::followup {

/// What a message did to the items that were already there.
struct Answered {
  std::vector<Item> closed, moved;
  /// Spoken of, and still standing.
  std::vector<Item> standing;

  bool settled_any() const { return !closed.empty() || !moved.empty(); }
};

/// Closes and moves the items that the message settles. It finds them by shared words, or else takes the one that
/// was just spoken of. With `is_request` the message may only move an item, and only if it says so.
Answered apply_reply(Ledger& ledger, const Text& message, bool is_request);

/// Whether the words are a late answer to a reminder that has ended, which a model could take for a new matter.
bool recalls_ended_errand(const Ledger& ledger, std::string_view folded);

}  // namespace kith::followup
