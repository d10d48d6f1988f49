#include "core/store/database.h"
#include "core/store/documents.h"
#include "core/store/schema.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

constexpr std::array<std::string_view, 3> kScripts{"CREATE TABLE a (x); INSERT INTO a VALUES (7)",
                                                   "ALTER TABLE a ADD y DEFAULT 8", "CREATE TABLE b (x); nonsense"};

std::string refusal_to_open(const Path& file, size_t scripts) {
  const auto before = read_file(file);
  try {
    const store::Database db(file, std::span(kScripts).first(scripts));
  } catch (const Failure& failure) {
    EXPECT_EQ(read_file(file), before);
    return failure.what();
  }
  return "opened";
}

TEST(Documents, AreReadAfreshAfterARollbackOrAnotherProcessesWrite) {
  constexpr store::Document<Strings> kList{"list"};
  const Folder folder;
  store::Database db(folder.path / "kith.db", store::migrations());
  store::save(db, "owner", kList, {"first"});
  {
    const store::SqlTransaction rolled_back(db);
    store::save(db, "owner", kList, {"second"});
    EXPECT_EQ(store::load(db, "owner", kList), Strings{"second"});
  }
  EXPECT_EQ(store::load(db, "owner", kList), Strings{"first"});
  EXPECT_EQ(store::find(db, "guest", kList), std::nullopt);
  store::Database other(folder.path / "kith.db", store::migrations());
  store::save(other, "owner", kList, {"third"});
  EXPECT_EQ(store::load(db, "owner", kList), Strings{"third"});
}

TEST(Store, MigratesInWholeStepsAndIsPrivate) {
  const Folder folder;
  const Path file = folder.path / "test.db";
  EXPECT_EQ(refusal_to_open(file, 1), "opened");
  EXPECT_EQ(refusal_to_open(file, 2), "opened");
  EXPECT_HAS(refusal_to_open(file, 3), "syntax error");
  EXPECT_EQ(store::Database(file, std::span(kScripts).first(2)).value<int>("SELECT x + y FROM a"), 15);
  EXPECT_EQ(std::filesystem::status(file).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
}

TEST(Store, LeavesANewerOrDamagedFileUntouched) {
  const Folder folder;
  const Path file = folder.path / "test.db";
  refusal_to_open(file, 2);
  EXPECT_HAS(refusal_to_open(file, 1), "newer version");
  std::string bytes = *read_file(file);
  replace_file(file, bytes.replace(4096, 100, 100, '\xff'));
  EXPECT_HAS(refusal_to_open(file, 2), "damaged");
  replace_file(file, "not a database at all, though long enough to have a header");
  EXPECT_HAS(refusal_to_open(file, 2), "damaged");
}

}  // namespace
}  // namespace kith::test
