#pragma once

#include <vector>

#include "core/features/followup/items/ledger.h"
#include "core/features/followup/rules/statements.h"

// Taking back a closing or a move.
namespace kith::followup {

/// Undoes what "undo" or "no, I haven't" refers to, and returns those items.
std::vector<Item> take_undo(Ledger& ledger, std::string_view folded, const std::vector<Statement>& said);

}  // namespace kith::followup
