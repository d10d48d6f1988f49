#include "core/app/recovery.h"

#include "core/app/services.h"
#include "core/base/attempt.h"
#include "core/base/folder_lock.h"
#include "core/outreach/receipts.h"
#include "core/runtime/message_sources.h"
#include "core/store/schema.h"
#include "core/store/snapshots.h"

namespace kith {

KITH_JSON(Recovery, at, snapshot_at, kept_in, settled)

namespace {

constexpr store::Document<Recovery> kRecovery{"recovery"};

bool is_lost(const Path& data) {
  try {
    const store::LiveDatabase opened(data);
    return false;
  } catch (const store::Damaged& /*damage*/) {
    return true;
  }
}

void remove_database(const Path& file) {
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) std::filesystem::remove(file.string() + suffix);
}

/// Builds the next database in `file`, from the snapshot or else from nothing. False if the snapshot is damaged too.
bool stage_database(const Path& file, const store::Snapshot* snapshot, Recovery recovery) {
  using store::Database;
  remove_database(file);
  if (snapshot) {
    std::filesystem::copy_file(snapshot->file, file);
    recovery.snapshot_at = snapshot->at;
  }
  try {
    Database db(file, store::migrations(), Database::Keeping::durable,
                snapshot ? Database::Opening::existing : Database::Opening::create);
    // The snapshot's tickets no longer match the host's jobs, so they are made afresh.
    db.run("DELETE FROM tickets");
    store::save(db, store::kWholeAgent, kJobsNeedChecking, true);
    store::save(db, store::kWholeAgent, kRecovery, recovery);
    db.scrub();
    return true;
  } catch (const store::Damaged& /*damage*/) {
    if (!snapshot) throw;
    return false;
  }
}

Path unused_folder(const Path& parent, Instant now) {
  const auto named_for = [&] { return parent / replace_all(format_utc(now), ":", "_"); };
  while (std::filesystem::exists(named_for())) now += 1s;
  return named_for();
}

}  // namespace

void keep_snapshot(Runtime& runtime, bool at_once) {
  const Path& data = runtime.folders().data;
  const Instant now = runtime.host().now();
  const auto taken = attempt([&] {
    if (!at_once && !store::snapshot_due(data, now)) return;
    store::take_snapshot(data, now);
    if (const auto all = store::snapshots(data); !all.empty()) outreach::drop_receipts_before(data, all.back().at);
  });
  if (!taken) runtime.log().failed("taking a snapshot", taken.error());
}

bool recover_database(const Path& data, Instant now) {
  if (!is_lost(data)) return false;
  const FolderLock lock(store::snapshot_folder(data));
  // Another process may have got here first.
  if (!is_lost(data)) return false;
  const Path aside = unused_folder(store::damaged_folder(data), now);
  const Path staged = store::snapshot_folder(data) / "staged";
  const Recovery recovery{.at = now, .kept_in = aside.string()};
  const auto all = store::snapshots(data);
  if (std::none_of(all.begin(), all.end(), [&](const auto& each) { return stage_database(staged, &each, recovery); }))
    stage_database(staged, nullptr, recovery);
  make_folder(aside);
  // The database is moved first. If the process is killed here, the next recovery finds it missing and finishes the
  // work.
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
    const Path file = store::database_file(data).string() + suffix;
    if (std::filesystem::exists(file)) std::filesystem::rename(file, aside / file.filename());
  }
  move_file(staged, store::database_file(data));
  return true;
}

void settle_recovery(Runtime& runtime) {
  std::optional<Recovery> recovery;
  const Path& data = runtime.folders().data;
  runtime.with_database(
      [&](store::Database& db, Instant /*now*/, Random& /*random*/) { recovery = last_recovery(db); });
  if (!recovery || recovery->settled) return;
  for (const auto& receipt : outreach::read_receipts(data)) {
    if (!recovery->snapshot_at || receipt.sent_at < *recovery->snapshot_at) continue;
    // The receipt is applied as of the time of sending, so that a repeating reminder advances by one occurrence only.
    runtime.transact_at(receipt.sent_at, receipt.person_id, [&](Transaction& tx) {
      MessageSources sources(tx);
      outreach::honour_receipt(tx.person, sources, receipt);
    });
  }
  recovery->settled = true;
  runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    store::save(db, store::kWholeAgent, kRecovery, *recovery);
  });
  // The ids of lost items will be given out again, so their receipts must not apply to the next recovery.
  keep_snapshot(runtime, true);
}

std::optional<Recovery> last_recovery(store::Database& db) { return store::find(db, store::kWholeAgent, kRecovery); }

}  // namespace kith
