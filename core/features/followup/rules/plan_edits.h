#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/features/followup/items/ledger.h"
#include "core/runtime/change.h"

// The plain ways to change a repeating reminder, to move an appointment, and to move or cancel many reminders at once.
namespace kith::followup {

struct PlanEdits {
  /// Each change, after the item as it was before.
  std::vector<std::pair<Item, Change>> changes;
  /// The message also bears on plans that the changes leave as they are.
  bool partial = false;
};

/// The changes that the user's own folded words ask for. There are none unless the words are accounted for in full.
PlanEdits read_plan_edits(const Ledger& ledger, const std::string& folded);

}  // namespace kith::followup
