#include "core/app/personal_data.h"

#include "core/app/personal_rows.h"
#include "core/app/recovery.h"
#include "core/app/restoring.h"
#include "core/app/services.h"
#include "core/app/turn.h"
#include "core/base/attempt.h"
#include "core/outreach/receipts.h"
#include "core/person/profile_files.h"
#include "core/runtime/forgetting.h"
#include "core/store/schema.h"
#include "core/store/snapshots.h"

namespace kith {
namespace {

/// Exists from the time that a person confirms being forgotten until that is done. It holds the notes with which the
/// agent says goodbye.
constexpr store::Document<std::vector<ContextNote>> kForgetting{"forgetting"};

enum class DataAction { export_all, restore, forget };
constexpr auto names_of(DataAction /*unused*/) { return names("export", "restore", "forget"); }

struct DataArguments {
  DataAction action = DataAction::export_all;
  bool confirm = false;
  Json::object_t data;
};
KITH_JSON(DataArguments, action, confirm, data)

Result<Json> data_tool(const ToolCall& call, const DataArguments& args) {
  const bool by_agent = call.caller.role == Role::agent;
  switch (args.action) {
    case DataAction::export_all: return export_person(call.runtime, *call.caller.person_id);
    case DataAction::restore:
      if (by_agent) return fail(Code::forbidden, "only the user may restore, with: openclaw kith data restore FILE");
      return restore_person(call, args.data, args.confirm);
    case DataAction::forget:
      return call.transact([&](Transaction& tx) {
        const bool confirmed = args.confirm && !by_agent;
        return Json{{"forgotten", confirmed}, {"text", confirmed ? agree_to_forget(tx) : ask_to_forget(tx.person)}};
      });
  }
  return invalid("unknown action");
}

}  // namespace

Json export_person(Runtime& runtime, const std::string& person_id) {
  Json files = Json::object();
  for (const auto& [key, keeper] : runtime.registry().personal_files) {
    if (Json own = keeper->export_files(runtime, person_id); !own.is_null()) files[key] = std::move(own);
  }
  Json data{{"kith_export", store::migrations().size()}, {"person", person_id}, {"files", std::move(files)}};
  runtime.with_database(
      [&](store::Database& db, Instant /*now*/, Random& /*random*/) { data["tables"] = read_rows(db, person_id); });
  return data;
}

void remove_files(Runtime& runtime, const std::string& person_id) {
  const Path workspace = runtime.folders().workspace_of(person_id);
  for (const auto& keeper : runtime.registry().personal_files) keeper.second->remove_files(runtime, person_id);
  remove_profile(workspace);
  if (person_id != kOwner) std::filesystem::remove_all(workspace);
}

void resume_forgetting(Runtime& runtime) {
  std::map<std::string, std::vector<ContextNote>> owed;
  runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    for (auto rows = db.query("SELECT person, body FROM documents WHERE name = ?", kForgetting.name); rows.next();)
      rows.get<Json>(1).get_to(owed[rows.get<std::string>(0)]);
  });
  for (const auto& each : owed) {
    const auto forgotten = attempt([&] { forget_person(runtime, each.first, each.second); });
    if (forgotten) continue;
    // It is not tried again. A success weeks later would also erase all that they had added since, so they have to ask
    // again.
    runtime.log().failed("forgetting a person", forgotten.error());
    runtime.transact(each.first, [](Transaction& tx) { tx.person.erase(kForgetting); });
  }
}

void forget_person(Runtime& runtime, const std::string& person_id, const std::vector<ContextNote>& parting) {
  const Path& data = runtime.folders().data;
  remove_files(runtime, person_id);
  remove_staged_exports(runtime.folders());
  outreach::drop_receipts_of(data, person_id);
  // The copies are deleted before the rows, because only the rows record that the person still has to be forgotten.
  store::remove_copies(data);
  runtime.transact(person_id, [](Transaction& tx) { tx.publish(PersonForgotten{}); });
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    delete_rows(db, person_id);
    if (!parting.empty()) store::save(db, person_id, kLastTurn, {.at = now, .notes = parting});
    // The person's tickets have just been deleted, so the next reconciliation has to remove their jobs from the host.
    store::save(db, store::kWholeAgent, kJobsNeedChecking, true);
  });
  // Another thread may have taken a snapshot meanwhile.
  store::remove_copies(data);
  runtime.scrub();
  keep_snapshot(runtime);
}

void register_personal_data(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_tool<DataArguments>("kith_data", data_tool);
  registry.plain_commands.emplace_back(handle_forget_me);
  // Forgetting takes several steps, so the transaction that confirms it records that it is pending, in case of a crash.
  registry.subscribe<TransactionEnding>([](Transaction& tx, const TransactionEnding& /*event*/) {
    if (!tx.forgetting) return;
    tx.person.save(kForgetting, tx.person.notes);
    tx.next_steps.emplace_back([person_id = tx.person.id, parting = tx.person.notes](Runtime& own) {
      forget_person(own, person_id, parting);
    });
  });
}

}  // namespace kith
