#pragma once

#include "core/runtime/runtime.h"

// What it takes for deleted words to be really gone from the database.
namespace kith {

/// Deletes every entry of the journal about one subject, such as `kith_12`, with the words that it holds.
void erase_changes_to(PersonContext& person, std::string_view subject);

/// Removes what deleted rows have left in the database's free pages, in its log and in its snapshots, and takes a
/// new snapshot. It must be called outside a transaction.
void erase_deleted_rows(Runtime& runtime);

}  // namespace kith
