#include "core/store/snapshots.h"

#include "core/base/folder_lock.h"
#include "core/base/strings.h"
#include "core/store/schema.h"

namespace kith::store {
namespace {

constexpr size_t kSnapshotsKept = 3;
constexpr Hours kSnapshotEvery{24};

}  // namespace

Path database_file(const Path& data) { return data / "kith.db"; }
Path snapshot_folder(const Path& data) { return data / "snapshots"; }
Path damaged_folder(const Path& data) { return data / "damaged"; }

std::vector<Snapshot> snapshots(const Path& data) {
  std::vector<Snapshot> found;
  std::error_code no_folder;
  for (const auto& each : std::filesystem::directory_iterator(snapshot_folder(data), no_folder)) {
    const auto at = parse_instant(replace_all(each.path().stem().string(), "_", ":"));
    if (at && each.path().extension() == ".db") found.push_back({each.path(), *at});
  }
  std::sort(found.begin(), found.end(), [](const Snapshot& a, const Snapshot& b) { return a.at > b.at; });
  return found;
}

bool snapshot_due(const Path& data, Instant now) {
  const auto all = snapshots(data);
  return all.empty() || all.front().at > now || all.front().at + kSnapshotEvery <= now;
}

void take_snapshot(const Path& data, Instant now) {
  const Path folder = snapshot_folder(data);
  const FolderLock lock(folder);
  Database source(database_file(data), migrations(), Database::Keeping::durable, Database::Opening::existing);
  if (!source.value<bool>("SELECT 1 FROM documents WHERE person != '' UNION ALL SELECT 1 FROM items LIMIT 1")) return;
  source.copy_to(folder / (replace_all(format_utc(now), ":", "_") + ".db"));
  size_t kept = 0;
  for (const Snapshot& each : snapshots(data)) {
    // A snapshot dated in the future, by a clock that ran ahead, is deleted because it would pass for the newest.
    if (each.at > now || ++kept > kSnapshotsKept) std::filesystem::remove(each.file);
  }
}

void remove_copies(const Path& data) {
  const FolderLock lock(snapshot_folder(data));
  for (const auto& each : std::filesystem::directory_iterator(snapshot_folder(data)))
    std::filesystem::remove_all(each.path());
  std::filesystem::remove_all(damaged_folder(data));
}

}  // namespace kith::store
