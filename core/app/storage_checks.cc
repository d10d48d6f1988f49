#include "core/app/storage_checks.h"

#include "core/app/recovery.h"
#include "core/store/schema.h"
#include "core/store/snapshots.h"

namespace kith {
namespace {

constexpr Days kRecoveryRemembered{3};

void report_recovery(const Recovery& recovery, bool just_now, Findings& findings) {
  findings.add("database.recovery", Severity::warn, recovery.snapshot_at ? "storage.recovered" : "storage.begun_again",
               {{"when", format_utc(recovery.at)},
                {"snapshot", format_utc(recovery.snapshot_at.value_or(recovery.at))},
                {"folder", recovery.kept_in}},
               just_now);
}

}  // namespace

void examine_storage(Runtime& runtime, bool fix, bool recovered, Findings& findings) {
  const Path& data = runtime.folders().data;
  const std::string path = store::database_file(data).string();
  bool sound = true;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    sound = db.is_sound();
    findings.add("database", sound ? Severity::ok : Severity::fail, sound ? "storage.sound" : "storage.damaged",
                 {{"path", path}, {"n", std::to_string(store::migrations().size())}});
    if (const auto recovery = last_recovery(db); recovery && now < recovery->at + kRecoveryRemembered)
      report_recovery(*recovery, recovered, findings);
  });
  if (fix && sound) keep_snapshot(runtime);
  const auto all = store::snapshots(data);
  findings.add("snapshots", Severity::ok, all.empty() ? "storage.no_snapshot" : "storage.snapshots",
               {{"n", std::to_string(all.size())}, {"when", all.empty() ? "" : format_utc(all.front().at)}});
}

}  // namespace kith
