#include "tests/import/support.h"

namespace kith::test {
namespace {

Json everything(Move& move) { return move.call("kith_data", {{"action", "export"}}); }

Json old_jobs(Move& move, const Json& args) {
  return move.host.call_as("old_jobs", args, {{"role", "host"}})["result"];
}

TEST(Import, APreviewChangesNothingAndShowsWhatTheImportDoes) {
  Move move;
  move.settings();
  const Json before = everything(move);
  const Json preview = move.call("kith_import", {{"remove_jobs", true}});
  EXPECT_EQ(everything(move), before);
  EXPECT_EQ(move.file("USER.md"), "");
  EXPECT_EQ(old_jobs(move, Json::object())["wanted"], false);
  EXPECT_EQ(preview["sources"].size(), 2);
  EXPECT_EQ(move.import_all()["imported"], preview["imported"]);
}

TEST(Import, ASecondRunAddsNothing) {
  Move move;
  move.import_all();
  const Json before = everything(move);
  const Json again = move.import_all();
  EXPECT_EQ(again["imported"], Json::array());
  EXPECT_EQ(again["kept"], Json::array());
  EXPECT_EQ(everything(move), before);
  move.until("01-09 10:00");
  EXPECT_EQ(move.import_all()["imported"], Json::array());
}

TEST(Import, ALaterRunTakesWhatIsNewAndUndoesNothing) {
  Move move;
  move.import_all();
  move.call("kith_track", {{"action", "close"}, {"id", move.item("boat licence")["id"]}});
  move.call("kith_setup", {{"care_tone", "warm"}, {"relationship", nullptr}});
  move.call("kith_companion", {{"action", "switch"}, {"persona", "gentle"}});
  // By then Kith has pruned the closed item.
  move.host.restart(at("01-25 10:00"));
  Move::edit(move.shared_file, "/insideJokes/-", {{"joke", "soup is a drink"}});
  Move::edit(move.shared_file, "/promises/0/fulfilled", true);
  Move::edit(move.settings_file, "/dispatch/cap", 5);
  Move::edit(move.hooks_file, "/hooks/-",
             {{"id", "HK-7"},
              {"hook_type", "progress_followup"},
              {"source_summary", "Remind me to oil the gate"},
              {"trigger_at", "2027-01-26T12:00:00+00:00"}});
  const Json result = move.import_all();
  EXPECT_EQ(result["imported"].size(), 4) << result["text"];
  EXPECT_EQ(move.item("boat licence"), nullptr);
  EXPECT_EQ(at(move.item("gate")["due_at"]), at("01-26 12:00"));
  EXPECT_EQ(move.settings()["care_tone"], "warm");
  EXPECT_EQ(move.settings()["relationship"], "");
  EXPECT_EQ(move.settings()["dispatch.cap"], 5);
  EXPECT_EQ(move.companion()["persona"], "gentle");
  EXPECT_EQ(move.companion("memories")["insideJokes"].size(), 2);
  EXPECT_EQ(move.companion("memories")["promises"][0]["fulfilled"], true);
}

TEST(Import, ARefusalInKithSurvivesAChangeInTheOldFiles) {
  Move move;
  Move::edit(move.settings_file, "/proactive_chat/enabled", false);
  move.import_all();
  move.call("kith_setup", {{"proactive_care", false}});
  Move::edit(move.settings_file, "/proactive_chat/enabled", true);
  EXPECT_EQ(move.import_all()["kept"].size(), 1);
  EXPECT_EQ(move.settings()["proactive_care"], false);
}

TEST(Import, ItsRecordIsExportedAndForgottenWithThePerson) {
  Move move;
  const Json first = move.import_all();
  const Json exported = everything(move);
  Move elsewhere;
  elsewhere.call("kith_data", {{"action", "restore"}, {"data", exported}});
  EXPECT_EQ(elsewhere.import_all()["imported"], Json::array());

  move.call("kith_data", {{"action", "forget"}, {"confirm", true}});
  EXPECT_LACKS(dump(everything(move)), "import");
  EXPECT_EQ(move.import_all()["imported"].size(), first["imported"].size());
}

TEST(Import, TakesAFolderItsParentOrAFile) {
  Move move;
  const auto found = [&](const Path& path) {
    Strings folders;
    const Json result = move.call("kith_import", {{"path", path.string()}});
    for (const Json& source : result["sources"]) folders.push_back(Path(source["folder"]).filename());
    return join(folders, " ");
  };
  for (const Path& path : {move.clawmate, move.clawmate.parent_path(), move.shared_file})
    EXPECT_EQ(found(path), "memory");
  for (const Path& path : {move.continuity / "", move.settings_file}) EXPECT_EQ(found(path), "personal-hooks");
  EXPECT_EQ(found(move.folder.path), "personal-hooks memory");
  EXPECT_HAS(move.refusal("kith_import", {{"path", (move.folder.path / "nowhere").string()}}), "No such file");
  EXPECT_HAS(move.refusal("kith_import", {{"path", (move.folder.path / "kith").string()}}), "there are no files");
}

TEST(Import, FindsClawMateWhereverItWasInstalled) {
  for (const std::string place : {"skills/friends/claw-mate/memory", "workspace/memory", "elsewhere/memory"}) {
    Move move;
    const Path folder = move.folder.path / place;
    make_folder(folder.parent_path());
    std::filesystem::rename(move.clawmate, folder);
    replace_file(move.workspace() / "SOUL.md",
                 "2. Read " + (move.folder.path / "elsewhere/memory/user_profile.json").string() + " first\n");
    replace_file(move.workspace() / "skills/diet/memory/user_profile.json", R"({"firstChatDate": "2020-01-01"})");
    EXPECT_EQ(move.import_all()["sources"].size(), 2) << place;
    EXPECT_EQ(move.companion()["days"], 60) << place;
  }
}

TEST(Import, RefusesWhenNothingCanBeRead) {
  Move move;
  replace_file(move.user_file, std::string("\xFF\xFE{\0}\0", 6));
  replace_file(move.shared_file, std::string(100000, '['));
  std::filesystem::resize_file(move.clawmate / "message_pool.json", size_t{1} << 30);
  const std::string message = move.refusal("kith_import", {{"apply", true}, {"path", move.clawmate.string()}});
  for (const char* cause : {"save it as UTF-8", "nested deeper", "larger than"}) EXPECT_HAS(message, cause);
}

TEST(Import, NoValueOfTheWrongTypeStopsIt) {
  Move move;
  const Json odd = R"([null, -1, 1e308, "x\u0000\u001b", true, [[]], {"a": {}}])"_json;
  size_t turn = 0;
  for (const Path& file : {move.user_file, move.shared_file, move.settings_file, move.hooks_file}) {
    const std::string whole = *read_file(file);
    const Json leaves = Json::parse(whole).flatten();
    for (const auto& leaf : leaves.items()) {
      const Json::json_pointer pointer(leaf.key());
      ++turn;
      Move::edit(file, (turn % 3 == 0 ? pointer.parent_pointer() : pointer).to_string(), odd[turn % odd.size()]);
      EXPECT_EQ(move.host.call("kith_import", Json::object())["ok"], true) << leaf.key();
      replace_file(file, whole);
    }
  }
}

TEST(Import, IsForTheOwnersOwnCommandAlone) {
  Move move;
  EXPECT_EQ(move.host.call("kith_import", Json::object(), "guest")["error"]["code"], "forbidden");
  EXPECT_EQ(move.host.call_as("kith_import", Json::object(), {{"role", "agent"}})["error"]["code"], "forbidden");
}

TEST(Import, NamesClawMatesJobsOnlyAfterAYesAndUntilTheyAreGone) {
  Move move;
  const Json others = R"([{"id": "b", "name": "not-clawmate-x"}, {"id": "c", "name": "clawmates"}, {"id": "d"}])"_json;
  Json all = others;
  all.push_back({{"id", "a"}, {"name", "clawmate-watchdog"}});
  move.import_all();
  EXPECT_EQ(old_jobs(move, {{"jobs", all}})["remove"], Json::array());
  move.call("kith_import", {{"apply", true}, {"remove_jobs", true}});
  for (int tries = 0; tries < 2; ++tries) EXPECT_EQ(old_jobs(move, {{"jobs", all}})["remove"], Json({"a"}));
  EXPECT_EQ(old_jobs(move, {{"jobs", others}})["wanted"], false);
  EXPECT_EQ(old_jobs(move, {{"jobs", all}})["remove"], Json::array());
  EXPECT_EQ(move.import_all()["old_jobs"], "removed");
}

}  // namespace
}  // namespace kith::test
