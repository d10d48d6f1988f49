#pragma once

#include "core/app/reading/turns.h"
#include "core/runtime/change.h"

namespace kith::reading {

/// Finds the unread turn in which the user wrote the quoted words, and gives it as the source of a change. Case,
/// punctuation and spacing may differ. Nothing means that the user did not write them, or only pasted or quoted them.
std::optional<ChangeSource> find_quote(const std::vector<Turn>& turns, const std::string& quote);

}  // namespace kith::reading
