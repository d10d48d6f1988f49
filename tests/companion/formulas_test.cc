#include "core/base/utf8.h"
#include "core/features/companion/state.h"
#include "core/outreach/guard.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

using companion::Bond;
using companion::Stage;

LocalDay day(int number) { return LocalDay(Days(20'000 + number)); }
Bond new_bond() { return {.first_day = day(0), .last_day = day(0), .stage_since = day(0)}; }

TEST(Bond, CoolsByTheTable) {
  for (const auto& [away, warmth] : {std::pair{2, 1.0}, {3, 0.92}, {7, 0.6}, {13, 0.2}, {14, 0.04}, {15, 0.0}}) {
    EXPECT_DOUBLE_EQ(new_bond().warmth_on(day(away), std::nullopt), warmth) << away;
  }
  EXPECT_DOUBLE_EQ(new_bond().warmth_on(day(6), 1), 1);
  EXPECT_DOUBLE_EQ(new_bond().warmth_on(day(7), 1), 0.92);
}

TEST(Bond, RecoversBeforeItGrowsAndFasterWithGrowth) {
  for (const auto& [interactions, needed] : {std::pair{0, 7}, {200, 5}}) {
    Bond bond = new_bond();
    bond.growth["cool"].interactions = interactions;
    int messages = 0;
    for (; messages == 0 || bond.warmth < 1; ++messages) bond.interact("cool", day(30), std::nullopt, false);
    EXPECT_EQ(messages, needed);
    bond.interact("cool", day(30), std::nullopt, true);
    EXPECT_EQ(bond.growth["cool"].interactions, interactions + 2);
  }
}

TEST(Bond, SkipsNoStageAndNeverGoesBack) {
  Bond bond = new_bond();
  for (const auto& [number, stage] : {std::pair{7, Stage::acquaintance},
                                      {200, Stage::flirting},
                                      {202, Stage::flirting},
                                      {203, Stage::passionate},
                                      {1, Stage::passionate},
                                      {206, Stage::steady}}) {
    bond.advance(day(number));
    EXPECT_EQ(bond.stage, stage) << number;
  }
}

TEST(Bond, SetsTheMechanicAndTheLimit) {
  EXPECT_DOUBLE_EQ(mechanic_chance("tsundere", Stage::steady, 0, 1), 1.0 / 12);
  EXPECT_DOUBLE_EQ(mechanic_chance("cool", Stage::steady, 1, 0.5), 1.0 / 16);
  EXPECT_EQ(greetings_a_day(Stage::passionate, 0.5), 5);
  EXPECT_EQ(greetings_a_day(Stage::acquaintance, 0), 1);
}

TEST(Conflict, IsRareAndAlwaysRepaired) {
  companion::Conflict conflict;
  Strings phases;
  for (int turn = 0; turn < 200; ++turn) {
    conflict.follow("shut up", false);
    phases.push_back(name(conflict.phase));
  }
  EXPECT_EQ(std::count(phases.begin(), phases.end(), "hurt"), 4);
  EXPECT_EQ(Strings(phases.begin() + 49, phases.begin() + 54),
            (Strings{"hurt", "subdued", "repair", "closer", "none"}));
  conflict.follow("shut up", true);
  EXPECT_EQ(name(conflict.phase), "none");
}

TEST(Personas, HaveAWeekOfLinesThatPassTheGuard) {
  const auto personas = companion::Personas().all();
  ASSERT_EQ(personas.size(), 8U);
  Strings sections{"light", "gift", "gentle", "rare", "romance"};
  for (const std::string type : {"morning", "lunch", "dinner", "evening", "random", "share"})
    sections.insert(sections.end(), {type + ".early", type + ".close"});
  for (const auto& persona : personas) {
    for (const Language language : {Language::en, Language::zh_cn, Language::zh_tw}) {
      for (const auto& section : sections) {
        EXPECT_GE(persona->lines(language, section).size(), section.starts_with("random") ? 14U
                                                            : contains(section, ".")      ? 7U
                                                                                          : 5U)
            << persona->id() << section;
        for (const auto& line : persona->lines(language, section)) {
          EXPECT_EQ(outreach::guard_message(line, {}).reasons, Strings()) << persona->id() << ": " << line;
        }
      }
    }
  }
}

}  // namespace
}  // namespace kith::test
