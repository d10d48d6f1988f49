#include <set>

#include "tests/support/story.h"

namespace kith::test {
namespace {

struct Habit {
  std::string name;
  bool (*talks_on)(int day);
};

void PrintTo(const Habit& habit, std::ostream* out) { *out << habit.name; }

class Year : public testing::TestWithParam<Habit> {};

// The expected figures are worked out here from the formulas, without the engine's code.
TEST_P(Year, KeepsEveryLimitAndFormula) {
  Story story;
  const Zone zone = *Zone::parse("Europe/Berlin");
  const LocalDay first = zone.day(story.host.now);
  story.call("kith_setup", {{"timezone", zone.name()}});
  story.call("kith_companion", {{"action", "enable"}, {"persona", "tsundere"}, {"types", "all"}});
  const std::map<std::string, Minutes> usual{
      {"morning", 8h}, {"lunch", 12h}, {"dinner", 18h + 30min}, {"evening", 22h}};
  std::map<std::string, int> last_sent;
  std::set<std::string> kinds;
  double warmth = 1;
  int last_talk = 0;
  int messages = 0;
  int interactions = 0;
  story.until(zone.instant(first + 23h));
  for (int day = 1; day <= 365; ++day) {
    const int away = day - last_talk;
    const int onset = GetParam().name == "TwiceAWeek" && messages >= 20 ? 4 : 3;
    if (away >= onset)
      warmth = std::min(warmth, std::max(away < 7 ? 0.5 : away < 14 ? 0.2 : 0.0, 1 - (away - onset + 1) * 0.08));
    Sent sent = story.until(zone.instant(first + Days(day) + 15h));
    const Json status = story.call("kith_companion", {{"action", "status"}});
    ASSERT_NEAR(status["warmth"].get<double>(), warmth, 1e-5) << day;
    ASSERT_NEAR(status["growth"].get<double>(), std::min(1.0, interactions / 200.0), 1e-9) << day;
    ASSERT_EQ(status["stage"], day < 8    ? "acquaintance"
                               : day < 31 ? "flirting"
                               : day < 91 ? "passionate"
                                          : "steady")
        << day;
    for (int said = 0; said < 2 && GetParam().talks_on(day); ++said, ++messages) {
      story.say("What should I read next?");
      last_talk = day;
      if (warmth > 1 - 1e-9) ++interactions;
      warmth = std::min(1.0, warmth + 0.15 + std::min(1.0, interactions / 200.0) * 0.05);
    }
    for (const Json& message : story.until(zone.instant(first + Days(day) + 23h + 59min))) sent.push_back(message);

    const int limit = (day < 8 ? 3 : day < 31 || day >= 91 ? 4 : 6) - static_cast<int>((1 - warmth) * 2 + 1e-9);
    // Unanswered greetings thin out, so only the day after a conversation is sure to have one.
    ASSERT_GE(sent.size(), away == 1 ? 1U : 0U) << day;
    ASSERT_LE(std::ssize(sent), limit) << day;
    std::vector<Minutes> random;
    for (const Json& message : sent) {
      const Minutes clock = zone.clock(at(message["at"]));
      kinds.insert(message["kind"].get<std::string>());
      if (message["kind"] == "random") random.push_back(clock);
      ASSERT_TRUE(message["kind"] == "random" ? clock >= 9h && clock <= 22h
                                              : std::chrono::abs(clock - usual.at(message["kind"])) <= 15min)
          << message;
      const auto [earlier, fresh] = last_sent.try_emplace(message["text"], day);
      ASSERT_TRUE(fresh || day - earlier->second >= 7) << message;
      earlier->second = day;
    }
    ASSERT_TRUE(random.size() < 2 || (random.size() == 2 && random[1] - random[0] >= 3h && random[1] - random[0] <= 8h))
        << day;
  }
  EXPECT_EQ(kinds.size(), 5U);
  EXPECT_EQ(story.call("kith_companion", {{"action", "memories"}})["milestones"].size(), 4U);
}

INSTANTIATE_TEST_SUITE_P(Of, Year,
                         testing::Values(Habit{"Daily", [](int /*day*/) { return true; }},
                                         Habit{"TwiceAWeek", [](int day) { return day % 7 == 0 || day % 7 == 3; }},
                                         Habit{"GoneForAMonth", [](int day) { return day < 50 || day > 80; }}),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace kith::test
