#include <cstdlib>
#include <ctime>
#include <fstream>

#include "core/base/built_in_zones.h"
#include "core/base/zone_database.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

/// Makes the C library, which reads zones with code of its own, follow one for a while.
// NOLINTBEGIN(concurrency-mt-unsafe): these tests have one thread
struct LibcZone {
  explicit LibcZone(const std::string& value) {
    setenv("TZ", value.c_str(), 1);
    tzset();
  }
  LibcZone(const LibcZone&) = delete;
  LibcZone& operator=(const LibcZone&) = delete;
  ~LibcZone() { unsetenv("TZ"); }
};
// NOLINTEND(concurrency-mt-unsafe)

Seconds libc_offset(Instant when) {
  const std::time_t time = when.time_since_epoch().count();
  std::tm parts{};
  return Seconds(localtime_r(&time, &parts)->tm_gmtoff);
}

/// Compares a year's offsets every other week, and on both sides of each change, to the second.
void expect_offsets_of_libc(const ZoneRules& rules, int year, std::string_view name) {
  const Instant first = std::chrono::sys_days(std::chrono::year(year) / 1 / 2);
  for (Instant step = first; step < first + Days(350); step += Days(14)) {
    Instant before = step;
    Instant after = step + Days(14);
    const Seconds offset = libc_offset(before);
    const bool changes = libc_offset(after) != offset;
    while (changes && after - before > 1s) {
      const Instant middle = before + (after - before) / 2;
      (libc_offset(middle) == offset ? before : after) = middle;
    }
    if (rules.offset(before) != offset || rules.offset(after) != libc_offset(after))
      ADD_FAILURE() << name << " at " << format_utc(after);
  }
}

std::string built_in_zone_file(std::string_view name) {
  for (const ZoneFile& file : built_in_zones()) {
    if (file.name == name) return std::string(file.bytes);
  }
  throw std::out_of_range(std::string(name));
}

std::string zone_file_with_rule(const std::string& rule) {
  return replace_all(built_in_zone_file("Etc/UTC"), "\nUTC0\n", "\n" + rule + "\n");
}

TEST(ZoneRules, AgreeWithTheCLibraryInEveryZone) {
  EXPECT_GT(built_in_zones().size(), 400U);
  const Folder folder;
  for (const ZoneFile& file : built_in_zones()) {
    const auto rules = ZoneRules::parse(file.bytes);
    ASSERT_TRUE(rules) << file.name;
    const Path copy = folder.path / replace_all(std::string(file.name), "/", "-");
    std::ofstream(copy, std::ios::binary) << file.bytes;
    const LibcZone zone(copy.string());
    // No file lists the changes of 2040 one by one, except for those that follow the moon.
    for (const int year : {2027, 2040}) expect_offsets_of_libc(*rules, year, file.name);
  }
}

TEST(ZoneRules, FollowEveryFormOfYearlyRule) {
  for (const char* rule : {"AAA3BBB,J60,J300/1:30", "AAA-5:45BBB-7,59/-2,300/26", "<-02>2<-01>,M3.5.0/-1,M10.5.0/0"}) {
    const auto rules = ZoneRules::parse(zone_file_with_rule(rule));
    ASSERT_TRUE(rules) << rule;
    const LibcZone zone(rule);
    for (const int year : {2027, 2028}) expect_offsets_of_libc(*rules, year, rule);
  }
}

TEST(ZoneRules, RefuseADamagedFile) {
  const std::string file = built_in_zone_file("Asia/Kolkata");
  for (size_t size = 0; size < file.size(); ++size) EXPECT_FALSE(ZoneRules::parse(file.substr(0, size))) << size;
  EXPECT_FALSE(ZoneRules::parse(zone_file_with_rule("AAA3BBB,M13.1.0,M1.1.0")));
}

TEST(ZoneDatabase, NeedsNoSystemFiles) {
  const Folder empty;
  const ZoneDatabase zones(empty.path / "missing");
  const auto found = zones.find("asia/kolkata");
  ASSERT_TRUE(found);
  EXPECT_EQ(found->name, "Asia/Kolkata");
  EXPECT_EQ(found->rules->offset(at("01-04 10:00")), 5h + 30min);
}

TEST(ZoneDatabase, UsesTheSystemsFilesOnlyIfTheyAreNewer) {
  const Folder system;
  replace_file(system.path / "Asia/Tokyo", zone_file_with_rule("JST-10"));
  replace_file(system.path / "Asia/Newtown", zone_file_with_rule("NEW-3"));
  replace_file(system.path / "Asia/Kolkata", "TZif, cut short");
  const auto offset = [&](const char* name) -> std::optional<Seconds> {
    const ZoneDatabase zones(system.path);
    const auto found = zones.find(name);
    return found ? std::optional(found->rules->offset(at("01-04 10:00"))) : std::nullopt;
  };
  EXPECT_EQ(offset("Asia/Tokyo"), 9h);
  replace_file(system.path / "+VERSION", "2999a\n");
  EXPECT_EQ(offset("Asia/Tokyo"), 10h);

  replace_file(system.path / "tzdata.zi", "# version 2020a\n");
  EXPECT_EQ(offset("Asia/Tokyo"), 9h);
  EXPECT_EQ(offset("Asia/Newtown"), std::nullopt);

  replace_file(system.path / "tzdata.zi", "# version 2999a\n");
  EXPECT_EQ(offset("Asia/Tokyo"), 10h);
  EXPECT_EQ(offset("Asia/Newtown"), 3h);
  // What the system lacks, or has only in a damaged file, still comes from Kith's own.
  EXPECT_EQ(offset("Asia/Shanghai"), 8h);
  EXPECT_EQ(offset("Asia/Kolkata"), 5h + 30min);
}

}  // namespace
}  // namespace kith::test
