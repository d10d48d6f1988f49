#include "core/features/memory/retirement.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

/// How the newer note bears on each of the earlier ones.
Strings relations(const Strings& earlier, const std::string& newer) {
  std::vector<memory::ParsedNote> claims;
  std::vector<const memory::ParsedNote*> listed;
  claims.reserve(earlier.size());
  listed.reserve(earlier.size());
  for (const auto& text : earlier) listed.push_back(&claims.emplace_back(memory::parse_note(text)));
  Strings found;
  for (const auto& judgement : judge_against(listed, memory::parse_note(newer), earlier.size()))
    found.push_back(name(judgement.relation));
  return found;
}

bool clashes(const char* older, const char* newer) {
  return compare_notes(memory::parse_note(older), memory::parse_note(newer)).clash;
}

}  // namespace

TEST(MemoryClaims, EachRelationIsTold) {
  EXPECT_EQ(relations({"Plays chess."}, "I play chess")[0], "REINFORCES");
  EXPECT_EQ(relations({"Plays chess."}, "Plays chess at the library")[0], "REFINES");
  EXPECT_EQ(relations({"Plays chess."}, "No longer plays chess")[0], "SUPERSEDES");
  EXPECT_EQ(relations({"Plays chess."}, "No longer buys newspapers")[0], "UNRELATED");
  EXPECT_NE(relations({"Plays chess."}, "My brother no longer plays chess")[0], "SUPERSEDES");
}

TEST(MemoryClaims, AnEndingClashesOnlyWithWhatItCovers) {
  EXPECT_TRUE(clashes("Rows on the river", "Stopped rowing"));
  EXPECT_FALSE(clashes("Rows on the river", "Stopped rowing with gloves"));
  EXPECT_TRUE(clashes("有一台鋼琴", "鋼琴賣掉了"));
  EXPECT_FALSE(clashes("有一台鋼琴", "冰箱賣掉了，鋼琴很好彈"));
}

TEST(MemoryClaims, AnotherPersonsStateIsNotTheUsers) {
  EXPECT_TRUE(clashes("I am vegetarian", "I eat lamb on Sundays"));
  EXPECT_FALSE(clashes("I am vegetarian", "My uncle eats lamb on Sundays"));
  EXPECT_TRUE(clashes("I have no pets", "My hamster bites"));
  EXPECT_EQ(relations({"Ann: I live in Derby"}, "Ben: I live in Oslo")[0], "UNRELATED");
}

TEST(MemoryClaims, ACorrectionRetiresAndAnotherPersonOrMatterDoesNot) {
  EXPECT_EQ(relations({"Ines is allergic to cats"}, "Ines is allergic to pollen, not cats")[0], "SUPERSEDES");
  EXPECT_EQ(relations({"Omar's niece Lea is 11"}, "Omar's nephew Tim is 7")[0], "UNRELATED");
  EXPECT_NE(relations({"我在邮局上班"}, "我现在坐地铁上班")[0], "SUPERSEDES");
}

TEST(MemoryClaims, SmallTalkRetiresNothing) {
  const Strings talk{"Long time no talk! What has been going on with you?",   "We talked for hours about the garden",
                     "No idea what to cook, maybe something from the garden", "Cooked far too much rice again",
                     "Did you ever finish that book about rice farming?",     "Not much talk at work today"};
  for (const auto& line : talk) EXPECT_FALSE(has(relations(talk, line), "SUPERSEDES")) << line;
}

TEST(MemoryClaims, ANoteRetiresOneMatterAmongMany) {
  const Strings earlier{"I live in Derby", "My aunt lives in Rome", "I work from home", "The house has a red door",
                        "I was born in Hull"};
  const Strings found = relations(earlier, "I live in Oslo now");
  EXPECT_EQ(found[0], "SUPERSEDES");
  EXPECT_EQ(std::count(found.begin(), found.end(), "SUPERSEDES"), 1);
}

}  // namespace kith::test
