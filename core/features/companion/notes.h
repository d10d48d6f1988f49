#pragma once

#include <optional>
#include <string>

#include "core/features/companion/memories.h"
#include "core/runtime/transaction.h"

// The user's birthday and stories are notes in the memory store, so correcting or deleting one there counts here too.
namespace kith::companion {

/// Takes the date as `MM-DD`.
Result<> remember_birthday(Transaction& tx, Keepsakes& keepsakes, const std::string& date);
Result<> remember_story(Transaction& tx, Keepsakes& keepsakes, const std::string& text);

/// The user's birthday as `MM-DD`, or empty if it is not known.
std::string birthday_of(Transaction& tx, const Keepsakes& keepsakes);
/// Adds to the keepsakes the stories that the notes hold, and drops those whose note has gone.
void sync_stories(Transaction& tx, Keepsakes& keepsakes);

}  // namespace kith::companion
