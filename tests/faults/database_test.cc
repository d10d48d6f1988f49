// Kills during the work that changes a database wholesale: a snapshot, a batch of vectors and a migration.
#include "core/base/random.h"
#include "core/store/schema.h"
#include "core/store/snapshots.h"
#include "tests/faults/sweep.h"
#include "tests/faults/workload.h"

namespace kith::test {
namespace {

/// The first column of each row.
Strings column_of(const Path& file, const std::string& sql) {
  sqlite3* connection = nullptr;
  Strings column;
  sqlite3_open_v2(file.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  const auto keep_row = [](void* to, int /*columns*/, char** row, char** /*names*/) {
    static_cast<Strings*>(to)->emplace_back(row[0] ? row[0] : "NULL");
    return 0;
  };
  EXPECT_EQ(sqlite3_exec(connection, sql.c_str(), keep_row, &column, nullptr), SQLITE_OK) << file << ": " << sql;
  sqlite3_close(connection);
  return column;
}

Json result_in(cli::SimulatedHost& host, const std::string& tool, const Json& args) {
  const Json answer = host.client().call(tool, args, {{"role", "host"}, {"person", "owner"}});
  EXPECT_EQ(answer["ok"], true) << answer;
  return answer.value("result", Json::object());
}

TEST(Kill, DuringASnapshotLeavesOnlySoundOnes) {
  const Folder original;
  const Instant fourth_day = at("01-07 12:00");
  {
    cli::SimulatedHost host(original.path);
    host.now = at("01-04 10:00");
    host.call("kith_track", {{"action", "add"}, {"text", "feed the gecko"}, {"when", "2036-01-01T10:00Z"}});
    for (const char* time : {"01-04 11:00", "01-05 11:00", "01-06 11:00"})
      store::take_snapshot(original.path / "kith/main", at(time));
  }
  const int kills = kill_at_each_write(
      original.path, 4, [&](const Path& home) { store::take_snapshot(home / "kith/main", fourth_day); },
      [&](const Path& home, const Disk& /*struck*/) {
        const Path data = home / "kith/main";
        const auto expect_sound_snapshots = [&] {
          EXPECT_GE(store::snapshots(data).size(), 3U);
          for (const auto& snapshot : store::snapshots(data)) {
            EXPECT_EQ(integrity_of(snapshot.file), "ok") << snapshot.file;
            EXPECT_EQ(column_of(snapshot.file, "SELECT count(*) FROM items"), Strings{"1"});
          }
        };
        expect_sound_snapshots();
        EXPECT_EQ(integrity_of(store::database_file(data)), "ok");
        // The next snapshot clears away whatever the kill has left.
        store::take_snapshot(data, fourth_day + 24h);
        expect_sound_snapshots();
        EXPECT_EQ(store::snapshots(data).front().at, fourth_day + 24h);
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(store::snapshot_folder(data)), {}), 3);
      });
  EXPECT_GT(kills, 5);
}

/// A provider whose vectors depend on the model and the text alone.
Ways with_embeddings(const std::string& model) {
  return {.embed = [model](const Json& request) {
    Json vectors = Json::array();
    for (const Json& text : request["texts"]) {
      Random random(hash_of(text.get<std::string>(), hash_of(model)));
      Json& vector = vectors.emplace_back();
      for (int i = 0; i < 16; ++i) vector.push_back(random.between(-99, 99));
    }
    return Json{{"model", model}, {"vectors", vectors}};
  }};
}

void embed_all_notes(const Path& home, const std::string& model) {
  cli::SimulatedHost host(home, with_embeddings(model));
  while (result_in(host, "embed_notes", Json::object()).value("more", false)) {
  }
}

TEST(Kill, WhileNotesAreEmbeddedNeverMixesTwoModels) {
  constexpr size_t kNotes = 40;
  const Folder original;
  std::string notes;
  for (size_t i = 0; i < kNotes; ++i)
    notes +=
        "### mem:n" + std::to_string(i) + "\ntime: 2027-01-04\n---\nOwns kayak number " + std::to_string(i) + "\n\n";
  replace_file(original.path / "workspace/memory/semantic/2027-01.md", notes);
  const auto index_in = [](const Path& home) {
    for (const auto& file : std::filesystem::directory_iterator(home / "kith/main/index")) {
      if (file.path().extension() == ".db") return file.path();
    }
    return Path();
  };
  const auto vectors_in_use = [&](const Path& home) {
    return column_of(
        index_in(home),
        "SELECT name || key || hex(numbers) FROM vectors, embedding_model WHERE serial >= first_serial ORDER BY key");
  };
  embed_all_notes(original.path, "old");
  const Strings old_vectors = vectors_in_use(original.path);
  const Folder finished;
  std::filesystem::copy(original.path, finished.path, std::filesystem::copy_options::recursive);
  embed_all_notes(finished.path, "new");
  const Strings new_vectors = vectors_in_use(finished.path);
  ASSERT_EQ(new_vectors.size(), kNotes);

  int half_done = 0;
  kill_at_each_write(
      original.path, 4, [](const Path& home) { embed_all_notes(home, "new"); },
      [&](const Path& home, const Disk& /*struck*/) {
        EXPECT_EQ(integrity_of(index_in(home)), "ok");
        const Strings found = vectors_in_use(home);
        const auto is_new = [&](const std::string& vector) { return has(new_vectors, vector); };
        EXPECT_TRUE(found == old_vectors || std::all_of(found.begin(), found.end(), is_new));
        half_done += found.size() < kNotes ? 1 : 0;
        embed_all_notes(home, "new");
        EXPECT_EQ(vectors_in_use(home), new_vectors);
      });
  EXPECT_GT(half_done, 0);
}

TEST(Kill, DuringTheMigrationFromFormat4LosesNothing) {
  const Path original = Path(KITH_SOURCE) / "tests/compat/formats/4";
  const auto tables_in = [](const Path& home) {
    cli::SimulatedHost host(home);
    return result_in(host, "kith_data", {{"action", "export"}}).at("tables");
  };
  const Folder undisturbed;
  std::filesystem::copy(original, undisturbed.path, std::filesystem::copy_options::recursive);
  const Json wanted = tables_in(undisturbed.path);
  ASSERT_FALSE(wanted.at("items").empty());

  std::set<std::string> formats_met;
  kill_at_each_write(
      original, 3, [](const Path& home) { const cli::SimulatedHost host(home); },
      [&](const Path& home, const Disk& /*struck*/) {
        // A copy is looked into, so that it is Kith that meets the log as the kill left it.
        const Folder copy;
        std::filesystem::copy(home / "kith/main", copy.path);
        formats_met.insert(column_of(copy.path / "kith.db", "PRAGMA user_version").at(0));
        EXPECT_EQ(tables_in(home), wanted);
        EXPECT_EQ(integrity_of(home / "kith/main/kith.db"), "ok");
      });
  EXPECT_TRUE(formats_met.contains("4") && formats_met.contains(std::to_string(store::migrations().size())));
}

}  // namespace
}  // namespace kith::test
