#pragma once

#include <optional>
#include <string>

#include "core/runtime/runtime.h"

// Keeping snapshots of the database, and bringing one back.
namespace kith {

/// What was done about a database that was lost.
struct Recovery {
  Instant at;
  /// Nothing if there was no sound snapshot, so that the database began again empty.
  std::optional<Instant> snapshot_at;
  /// The folder that holds the damaged files.
  std::string kept_in;
  /// Whether what was delivered after the snapshot has been marked as sent.
  bool settled = false;
};

/// Takes a snapshot if one is due, or else if it is wanted `at_once`. A failure is only logged.
void keep_snapshot(Runtime& runtime, bool at_once = false);
/// If the database is damaged, emptied or missing, moves it aside and puts the newest sound snapshot in its place.
/// Returns whether it did.
bool recover_database(const Path& data, Instant now);
/// After a recovery, keeps what has been delivered since the snapshot from being sent again.
void settle_recovery(Runtime& runtime);
std::optional<Recovery> last_recovery(store::Database& db);

}  // namespace kith
