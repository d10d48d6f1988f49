#include "core/engine/personal_data.h"

#include "core/engine/context.h"
#include "core/engine/forgetting.h"
#include "core/engine/personal_rows.h"
#include "core/engine/routes.h"
#include "core/engine/tools.h"
#include "core/engine/turn.h"
#include "core/followup/trace.h"
#include "core/settings/profile_files.h"
#include "core/store/schema.h"

namespace kith {
namespace {

constexpr std::string_view kForgettingDocument = "forgetting";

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

void remove_files(Engine& engine, const std::string& person, const Path& workspace) {
  for (const auto& part : engine.parts()) part.second->forget(engine, person);
  followup::remove_traces(workspace);
  remove_profile(workspace);
  if (person != kOwner) std::filesystem::remove_all(workspace);
}

/// The rows are read back before they are committed, so that damaged ones never reach a turn.
void replace_rows(Engine& engine, const std::string& person, const Json& tables) {
  engine.visit(person, [&](Visit& before) {
    const Scene& old = before.scene;
    delete_rows(old.db, person);
    write_rows(old.db, person, tables);
    // This host's next message may have the id of that one's last.
    store::save_document(old.db, person, "turn", nullptr);
    store::save_document(old.db, "", "jobs_in_doubt", true);
    Scene scene(old.db, old.places, person, old.now, old.host_zone, before.scene.random.next());
    require(check_settings(scene.settings.stated));
    for (const bool live : {true, false}) followup::Ledger(scene).recent(INT32_MAX, live);
    Visit after(scene, before.parts);
    stable_context(after);
    turn_context(after);
    before.scene.afterwards = std::move(scene.afterwards);
  });
}

void replace_files(Engine& engine, const std::string& person, const Json& files) {
  const Path workspace = workspace_of(engine, person);
  followup::write_traces(workspace, files.value("traces", followup::Traces()));
  for (const auto& part : engine.parts()) part.second->restore_files(engine, person, files.value(part.first, Json()));
  engine.visit(person, [](Visit& visit) { visit.change_settings(Json(visit.scene.settings.stated)); });
}

void replace_person(Engine& engine, const std::string& person, const Json& data) {
  remove_files(engine, person, workspace_of(engine, person));
  replace_rows(engine, person, data.at("tables"));
  replace_files(engine, person, data.value("files", Json::object()));
}

Result<Json> restore_person(const Call& call) {
  Engine& engine = call.engine;
  const std::string& person = *call.caller.person;
  Json data = call.args.value("data", Json::object());
  if (!data["tables"].is_object() || !data["kith_export"].is_number())
    return invalid("data is not an export of Kith's");
  if (data["kith_export"] > store::migrations().size())
    return fail(Code::newer_version, "this export is from a newer version of Kith");
  engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) { note_route(db, call.caller); });
  const Json before = export_person(engine, person);
  if (!call.args.value("confirm", false) && loses_history(before, data))
    return invalid("Kith already knows this person; pass confirm (--replace) to replace what it has");
  try {
    // Someone else's route would send this person's reminders to them.
    if (!before["tables"]["routes"].empty() || data.value("person", person) != person)
      keep_routes(data, before["tables"]);
    replace_person(engine, person, data);
  } catch (const std::exception& error) {
    replace_person(engine, person, before);
    return invalid(std::string("the export was not restored, and nothing has changed: ") + error.what());
  }
  return Json{{"restored", true}};
}

}  // namespace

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
  remove_files(engine, person, workspace_of(engine, person));
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    for (const auto& part : engine.parts()) part.second->sign_out(db, person);
    delete_rows(db, person);
    if (!parting.empty()) store::save_document(db, person, "turn", LastTurn{.at = now, .notes = parting});
    // The jobs whose tickets have just gone are removed at the next look.
    store::save_document(db, "", "jobs_in_doubt", true);
  });
  engine.scrub();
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
