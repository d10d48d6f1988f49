#pragma once

#include <vector>

#include "core/base/time.h"
#include "core/store/database.h"

// Daily copies of an agent's database. `data` is the agent's folder, which holds the database.
namespace kith::store {

struct Snapshot {
  Path file;
  Instant at;
};

Path database_file(const Path& data);
/// This folder is created after the database, so its presence tells a lost database from a first start.
Path snapshot_folder(const Path& data);
/// Where damaged databases are kept.
Path damaged_folder(const Path& data);

/// The newest first.
std::vector<Snapshot> snapshots(const Path& data);
bool snapshot_due(const Path& data, Instant now);
/// Copies the database through a connection of its own, so that nobody waits, and drops the oldest copy. A database
/// that is damaged or knows nobody is not copied.
void take_snapshot(const Path& data, Instant now);
/// Deletes every snapshot, and every damaged database that was kept.
void remove_copies(const Path& data);

}  // namespace kith::store
