#include "core/engine/personal_data.h"

#include "core/engine/tools.h"
#include "core/engine/turn.h"
#include "core/followup/trace.h"
#include "core/language/phrases.h"
#include "core/settings/profile_files.h"
#include "core/store/schema.h"

namespace kith {
namespace {

constexpr Minutes kConfirmWithin{15};

/// Found by their `person` column, so that a table which a later migration adds is never overlooked.
Strings personal_tables(store::Database& db) {
  return db.column<std::string>(
      "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'person' "
      "ORDER BY t.rowid");
}

/// Tickets stand for jobs in this one host.
bool travels(const std::string& table) { return table != "tickets"; }

Strings columns_of(store::Database& db, const std::string& table) {
  return db.column<std::string>("SELECT name FROM pragma_table_info(?) WHERE name != 'person'", table);
}

void delete_rows(store::Database& db, const std::string& person) {
  for (const auto& table : personal_tables(db)) db.run("DELETE FROM " + table + " WHERE person = ?", person);
}

Json export_person(Engine& engine, const std::string& person) {
  Json data{{"kith_export", store::migrations().size()}, {"tables", Json::object()}, {"files", Json::object()}};
  engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    for (const auto& table : personal_tables(db)) {
      if (!travels(table)) continue;
      Strings pairs;
      for (const auto& column : columns_of(db, table)) pairs.push_back(fill("'{c}', \"{c}\"", {{"c", column}}));
      data["tables"][table] =
          db.column<Json>("SELECT json_object(" + join(pairs, ", ") + ") FROM " + table + " WHERE person = ?", person);
    }
  });
  for (const auto& part : engine.parts()) {
    if (Json files = part.second->export_files(engine, person); !files.is_null())
      data["files"][part.first] = std::move(files);
  }
  return data;
}

Result<Json> restore_person(Engine& engine, const std::string& person, const Json& data, bool replace) {
  if (!data.contains("tables") || !data.value("kith_export", Json()).is_number())
    return invalid("data is not an export of Kith's");
  if (data["kith_export"] > store::migrations().size())
    return fail(Code::newer_version, "this export is from a newer version of Kith");
  engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    if (!replace && db.value<int>("SELECT 1 FROM documents WHERE person = ?1 AND name != 'routes' UNION SELECT 1 FROM "
                                  "items WHERE person = ?1",
                                  person)) {
      throw Failure(Code::invalid_argument, "Kith already knows this person; pass confirm to replace what it has");
    }
    delete_rows(db, person);
    for (const auto& table : personal_tables(db)) {
      if (!travels(table) || !data["tables"].contains(table)) continue;
      Strings columns;
      Strings values;
      for (const auto& column : columns_of(db, table)) {
        columns.push_back("\"" + column + "\"");
        values.push_back("value ->> '" + column + "'");
      }
      db.run("INSERT INTO " + table + " (person, " + join(columns, ", ") + ") SELECT ?, " + join(values, ", ") +
                 " FROM json_each(?)",
             person, data["tables"][table]);
    }
  });
  const Json files = data.value("files", Json::object());
  for (const auto& part : engine.parts()) {
    if (files.contains(part.first)) part.second->restore_files(engine, person, files[part.first]);
  }
  engine.visit(person, [](Visit& visit) { visit.change_settings(Json(visit.scene.settings.stated)); });
  return Json{{"restored", true}};
}

std::string ask_to_forget(Scene& scene) {
  scene.save("forget_asked", std::pair(scene.presence.turn, scene.now));
  return scene.say("forget.warning");
}

/// Whether the warning was the last thing before the message that makes this `turn`.
bool was_warned(const Scene& scene, int64_t turn) {
  const auto asked = scene.load_as<std::optional<std::pair<int64_t, Instant>>>("forget_asked");
  return asked && asked->first + 1 == turn && scene.now <= asked->second + kConfirmWithin;
}

std::string agree_to_forget(Visit& visit) {
  visit.forgetting = true;
  std::string words;
  for (const auto& part : visit.parts) words += part.second->farewell(visit);
  return std::string(trim(words + "\n" + visit.scene.say("forget.done")));
}

}  // namespace

bool obey_forgetting(Visit& visit, const Text& message) {
  Scene& scene = visit.scene;
  const std::string bare = phrase("text.closing_marks").replace(message.folded(), "");
  const bool confirms = phrase("forget.confirm").is(bare) && was_warned(scene, scene.presence.turn);
  if (!confirms && !phrase("forget.ask").is(bare)) return false;
  scene.notes.clear();
  scene.note(Note::Rank::outcome, "note.relay",
             {{"words", quote(confirms ? agree_to_forget(visit) : ask_to_forget(scene), 600)}});
  return true;
}

std::string forget_command(Visit& visit, std::string_view words) {
  const bool confirms =
      phrase("forget.confirm").is(fold(words)) && was_warned(visit.scene, visit.scene.presence.turn + 1);
  return confirms ? agree_to_forget(visit) : ask_to_forget(visit.scene);
}

void forget_person(Engine& engine, const std::string& person, const std::vector<Note>& parting) {
  Path workspace;
  engine.visit(person, [&](Visit& visit) { workspace = visit.scene.workspace(); });
  for (const auto& part : engine.parts()) part.second->forget(engine, person);
  followup::remove_traces(workspace);
  remove_profile(workspace);
  if (person != kOwner) std::filesystem::remove_all(workspace);
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    delete_rows(db, person);
    if (!parting.empty()) store::save_document(db, person, "turn", LastTurn{.at = now, .notes = parting});
    // The jobs whose tickets have just gone are removed at the next look.
    store::save_document(db, "", "jobs_in_doubt", true);
  });
  engine.scrub();
}

Result<Json> data_tool(const Call& call) {
  const std::string action = call.text("action");
  const bool confirmed = call.args.value("confirm", false);
  if (action == "export") return export_person(call.engine, *call.caller.person);
  if (action == "restore") {
    if (call.caller.role == Role::agent)
      return fail(Code::forbidden, "only the user may restore, with: openclaw kith call kith_data -");
    return restore_person(call.engine, *call.caller.person, call.args.value("data", Json::object()), confirmed);
  }
  return call.visit([&](Visit& visit) {
    if (confirmed && call.caller.role != Role::agent)
      return Json{{"forgotten", true}, {"text", agree_to_forget(visit)}};
    return Json{{"forgotten", false}, {"text", ask_to_forget(visit.scene)}};
  });
}

}  // namespace kith
