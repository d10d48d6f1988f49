#include "core/engine/personal_data.h"

#include "core/engine/forgetting.h"
#include "core/engine/personal_rows.h"
#include "core/engine/recovery.h"
#include "core/engine/restoring.h"
#include "core/engine/tools.h"
#include "core/engine/turn.h"
#include "core/followup/trace.h"
#include "core/outreach/receipts.h"
#include "core/settings/profile_files.h"
#include "core/store/schema.h"
#include "core/store/snapshots.h"

namespace kith {
namespace {

constexpr std::string_view kForgettingDocument = "forgetting";

}  // namespace

Path workspace_of(Engine& engine, const std::string& person) {
  Path workspace;
  engine.visit(person, [&](Visit& visit) { workspace = visit.scene.workspace(); });
  return workspace;
}

Json export_person(Engine& engine, const std::string& person) {
  Json files{{"traces", followup::read_traces(workspace_of(engine, person))}};
  for (const auto& part : engine.parts()) {
    if (Json own = part.second->export_files(engine, person); !own.is_null()) files[part.first] = std::move(own);
  }
  Json data{{"kith_export", store::migrations().size()}, {"person", person}, {"files", std::move(files)}};
  engine.transact(
      [&](store::Database& db, Instant /*now*/, Random& /*random*/) { data["tables"] = read_rows(db, person); });
  return data;
}

void remove_files(Engine& engine, const std::string& person, const Path& workspace) {
  for (const auto& part : engine.parts()) part.second->forget(engine, person);
  followup::remove_traces(workspace);
  remove_profile(workspace);
  if (person != kOwner) std::filesystem::remove_all(workspace);
}

std::vector<Note> begin_forgetting(Scene& scene) {
  scene.save(kForgettingDocument, scene.notes);
  return scene.notes;
}

void resume_forgetting(Engine& engine) {
  std::map<std::string, std::vector<Note>> owed;
  engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    for (auto rows = db.query("SELECT person, body FROM documents WHERE name = ?", kForgettingDocument); rows.next();)
      rows.get<Json>(1).get_to(owed[rows.get<std::string>(0)]);
  });
  for (const auto& each : owed) {
    try {
      forget_person(engine, each.first, each.second);
    } catch (const std::runtime_error& /*error*/) {
      // If it succeeded weeks later, it would take all that they had asked for since.
      engine.host().log(LogLevel::error, "forgetting a person failed; they have to ask again");
      engine.visit(each.first, [](Visit& visit) { visit.scene.save(kForgettingDocument, nullptr); });
    }
  }
}

void forget_person(Engine& engine, const std::string& person, const std::vector<Note>& parting) {
  const Path& data = engine.places().data;
  remove_files(engine, person, workspace_of(engine, person));
  remove_staged_exports(engine.places());
  outreach::drop_receipts_of(data, person);
  // Before the rows go, since only they record that forgetting is owed.
  store::remove_copies(data);
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    for (const auto& part : engine.parts()) part.second->sign_out(db, person);
    delete_rows(db, person);
    if (!parting.empty()) store::save_document(db, person, "turn", LastTurn{.at = now, .notes = parting});
    // The jobs whose tickets have just gone are removed at the next look.
    store::save_document(db, "", "jobs_in_doubt", true);
  });
  // Another thread may have taken a snapshot meanwhile.
  store::remove_copies(data);
  engine.scrub();
  keep_snapshot(engine);
}

Result<Json> data_tool(const Call& call) {
  const std::string action = call.text("action");
  if (action == "export") return export_person(call.engine, *call.caller.person);
  if (action == "restore") {
    if (call.caller.role == Role::agent)
      return fail(Code::forbidden, "only the user may restore, with: openclaw kith data restore FILE");
    return restore_person(call);
  }
  return call.visit([&](Visit& visit) {
    if (call.args.value("confirm", false) && call.caller.role != Role::agent)
      return Json{{"forgotten", true}, {"text", agree_to_forget(visit)}};
    return Json{{"forgotten", false}, {"text", ask_to_forget(visit.scene)}};
  });
}

}  // namespace kith
