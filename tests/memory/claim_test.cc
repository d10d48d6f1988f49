#include "core/memory/claim.h"

#include "tests/support/story.h"

namespace kith::test {

TEST(MemoryClaims, EachRelationIsTold) {
  const auto relation = [](const char* older, const char* newer) {
    return name(relate(memory::read_claim(older), memory::read_claim(newer)));
  };
  EXPECT_EQ(relation("Plays chess.", "I play chess"), "REINFORCES");
  EXPECT_EQ(relation("Plays chess.", "Plays chess at the library"), "REFINES");
  EXPECT_EQ(relation("Plays chess.", "No longer plays chess"), "SUPERSEDES");
  EXPECT_EQ(relation("Plays chess.", "My brother no longer plays chess"), "UNRELATED");
}

TEST(MemoryClaims, TheExamplesHold) {
  const std::string file = read_file(KITH_SOURCE "/tests/cases/examples/drift.jsonl").value();
  std::map<bool, double> cases;
  std::map<bool, double> retired;
  for (const auto line : lines_of(trim(file))) {
    const Json pair = Json::parse(line);
    const auto claim = [&](const char* key) { return memory::read_claim(pair[key].get<std::string>()); };
    ++cases[pair["supersedes"]];
    retired[pair["supersedes"]] += relate(claim("old"), claim("new")) == memory::Relation::supersedes ? 1 : 0;
  }
  EXPECT_GE(retired[true] / cases[true], 0.7);
  EXPECT_LE(retired[false] / cases[false], 0.02);
}

}  // namespace kith::test
