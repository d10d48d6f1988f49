#include "core/app/restoring.h"

#include "core/app/context.h"
#include "core/app/engine.h"
#include "core/app/personal_data.h"
#include "core/app/personal_rows.h"
#include "core/app/recovery.h"
#include "core/app/services.h"
#include "core/app/turn.h"
#include "core/base/attempt.h"
#include "core/base/folder_lock.h"
#include "core/features/followup/items/ledger.h"
#include "core/runtime/routes.h"
#include "core/store/schema.h"

namespace kith {
namespace {

constexpr std::string_view kNotRestored = "the export was not restored, and nothing has changed: ";

/// The host that is used while a restore is tried out. It sends nothing.
class TrialHost final : public Host {
 public:
  explicit TrialHost(Instant now) : now_(now) {}

  Instant now() override { return now_; }
  void log(LogLevel /*level*/, const std::string& /*message*/) override {}
  bool has_scheduler() const override { return false; }
  Result<std::vector<HostJob>> list_jobs() override { return absent(); }
  Result<std::string> add_job(const JobRequest& /*job*/) override { return absent(); }
  Result<> remove_job(const std::string& /*id*/) override { return absent(); }
  bool has_model() const override { return false; }
  Result<std::string> complete(const Completion& /*request*/) override { return absent(); }
  Result<std::string> run_session(const Json& /*request*/) override { return absent(); }
  Result<Json> http(const Json& /*request*/) override { return absent(); }

 private:
  static tl::unexpected<Error> absent() { return fail(Code::host, "a trial has no host"); }
  Instant now_;
};

/// The folder in which a restore is tried and staged, locked for as long as this lives.
class Staging {
 public:
  explicit Staging(const Folders& folders) : folder_(folder_of(folders)), lock_(folder_) { held_here = true; }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() { held_here = false; }

  static Path folder_of(const Folders& folders) { return folders.data / "restoring"; }
  /// The path of a staged export that has not been applied yet. It has to be applied before any other work.
  static Path owed(const Folders& folders) { return folder_of(folders) / "owed.json"; }
  Path undo() const { return folder_ / "before.json"; }
  Path trial() const { return folder_ / "trial"; }

  void clear() const {
    std::filesystem::remove(folder_ / "owed.json");
    for (const auto& each : std::filesystem::directory_iterator(folder_)) std::filesystem::remove_all(each.path());
  }

  /// A host callback may call the engine in the middle of a restore.
  static inline thread_local bool held_here = false;

 private:
  Path folder_;
  FolderLock lock_;
};

bool is_routes(const Json& document) { return document.at("name") == "routes"; }

/// Whether restoring `data` over `known` would lose anything. Files that came along with a copied workspace are no
/// loss.
bool loses_history(const Json& known, const Json& data) {
  const Json& documents = known["tables"]["documents"];
  const Json old_files = known["files"].flatten();
  const Json new_files = data.value("files", Json::object()).flatten();
  for (const auto& file : old_files.items()) {
    if (!file.value().is_null() && new_files.value(file.key(), Json()) != file.value()) return true;
  }
  return !known["tables"]["items"].empty() || !std::all_of(documents.begin(), documents.end(), is_routes);
}

/// Gives `data` the routes of `known`.
void keep_routes(Json& data, const Json& known) {
  auto& documents = data["tables"].at("documents").get_ref<Json::array_t&>();
  std::erase_if(documents, is_routes);
  std::copy_if(known["documents"].begin(), known["documents"].end(), std::back_inserter(documents), is_routes);
  data["tables"]["routes"] = known["routes"];
}

/// The rows are read back before they are committed, so that damaged ones never reach a turn.
void replace_rows(Transaction& before, const Json& tables) {
  const PersonContext& old = before.person;
  const std::string& person_id = old.id;
  delete_rows(old.db, person_id);
  write_rows(old.db, person_id, tables);
  // The next message on this host may have the same id as the export's last one, and must not be taken for a repeat.
  store::erase(old.db, person_id, kLastTurn);
  store::save(old.db, store::kWholeAgent, kJobsNeedChecking, true);
  PersonContext person(old.db, old.folders, person_id, old.now, old.host_zone, before.person.random.next());
  require(check_settings(person.settings.stated));
  Transaction after(person, before.registry);
  for (const bool live : {true, false}) followup::ledger_of(after).recent(INT32_MAX, live);
  after.publish(TransactionEnding{});
  stable_context(after);
  turn_context(after);
  before.person.effects = std::move(person.effects);
}

void replace_files(Runtime& runtime, const std::string& person_id, const Json& files) {
  for (const auto& [key, keeper] : runtime.registry().personal_files)
    keeper->restore_files(runtime, person_id, files.value(key, Json()));
  runtime.transact(person_id, [](Transaction& tx) { tx.change_settings(Json(tx.person.settings.stated)); });
}

void replace_person(Runtime& runtime, const std::string& person_id, const Json& data) {
  remove_files(runtime, person_id);
  runtime.transact(person_id, [&](Transaction& tx) { replace_rows(tx, data.at("tables")); });
  replace_files(runtime, person_id, data.value("files", Json::object()));
}

/// Throws whatever the real restore would, having changed nothing.
void try_out(Runtime& runtime, const Staging& staging, const std::string& person_id, const Json& data) {
  Engine trial({{"home", staging.trial().string()}}, std::make_unique<TrialHost>(runtime.host().now()));
  replace_person(trial.runtime(), person_id, data);
  // The trial's database was empty, so a clash with another person's rows can be found only in the real one.
  runtime.preview(person_id, [&](Transaction& tx) { replace_rows(tx, data.at("tables")); });
}

/// Applies the staged export. If the disk refuses it, this puts back what was there before and gives the cause.
Result<> apply_staged(Runtime& runtime, const Staging& staging) {
  const Path owed = Staging::owed(runtime.folders());
  const auto apply = [&] {
    const Json data = Json::parse(read_file(owed).value_or(""));
    replace_person(runtime, data.at("person"), data);
  };
  Result<> outcome = attempt(apply);
  if (!outcome) {
    outcome = fail(Code::storage, std::string(kNotRestored) + outcome.error().message);
    const auto put_back = attempt([&] {
      if (std::filesystem::exists(staging.undo())) move_file(staging.undo(), owed);
      apply();
    });
    if (!put_back) {
      // It is not tried again, because a success days later would undo all that the user had done since.
      const Path kept = runtime.folders().data / "before-restore.json";
      move_file(owed, kept);
      outcome = fail(Code::storage, "the restore stopped part of the way: " + put_back.error().message +
                                        ". All that Kith had before is in the export " + kept.string());
    }
  }
  staging.clear();
  return outcome;
}

}  // namespace

Result<Json> restore_person(const ToolCall& call, Json data, bool replace) {
  Runtime& runtime = call.runtime;
  const std::string& person_id = *call.caller.person_id;
  if (!data["tables"].is_object() || !data["kith_export"].is_number())
    return invalid("data is not an export of Kith's");
  if (data["kith_export"] > store::migrations().size())
    return fail(Code::newer_version, "this export is from a newer version of Kith");
  const Staging staging(runtime.folders());
  runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) { note_route(db, call.caller); });
  const Json before = export_person(runtime, person_id);
  if (!replace && loses_history(before, data))
    return invalid("Kith already knows this person; pass confirm (--replace) to replace what it has");
  staging.clear();
  const auto staged = attempt([&] {
    // Someone else's route would send this person's reminders to them.
    if (!before["tables"]["routes"].empty() || data.value("person", person_id) != person_id)
      keep_routes(data, before["tables"]);
    data["person"] = person_id;
    try_out(runtime, staging, person_id, data);
    replace_file(staging.undo(), dump(before));
    replace_file(Staging::owed(runtime.folders()), dump(data));
  });
  if (!staged) {
    staging.clear();
    return invalid(std::string(kNotRestored) + staged.error().message);
  }
  return apply_staged(runtime, staging).map([&] {
    keep_snapshot(runtime, true);
    return Json{{"restored", true}};
  });
}

void resume_restoring(Runtime& runtime) {
  const Path owed = Staging::owed(runtime.folders());
  std::error_code unreachable;
  if (Staging::held_here || !std::filesystem::exists(owed, unreachable)) return;
  const Staging staging(runtime.folders());
  if (!std::filesystem::exists(owed)) return;
  if (const auto applied = apply_staged(runtime, staging); !applied)
    runtime.log().failed("finishing an interrupted restore", applied.error());
}

void remove_staged_exports(const Folders& folders) {
  std::filesystem::remove(folders.data / "before-restore.json");
  if (std::filesystem::exists(Staging::folder_of(folders))) Staging(folders).clear();
}

}  // namespace kith
