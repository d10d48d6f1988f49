#include <map>

#include "core/features/companion/persona.h"
#include "core/language/wording.h"
#include "core/outreach/guard.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

TEST(MomentLines, AreCompleteAndPassTheGuardOnceFilled) {
  const std::map<std::string, size_t> counts{{"luck", 4},         {"hard_spell", 6}, {"welcome", 3}, {"hello", 3},
                                             {"afterthought", 3}, {"letter", 2},     {"check_in", 3}};
  for (const auto& persona : companion::Personas().all()) {
    for (const Language language : {Language::en, Language::zh_cn, Language::zh_tw}) {
      const bool english = language == Language::en;
      for (const auto& [kind, count] : counts) {
        EXPECT_GE(persona->lines(language, kind).size(), count) << persona->id() << kind;
        for (const auto& line : persona->lines(language, kind)) {
          EXPECT_EQ(contains(line, "{event}"), kind == "luck" || kind == "check_in") << line;
          EXPECT_EQ(contains(line, "{topic}"), kind == "afterthought") << line;
          const std::string text = fill(line, {{"event", english ? "the interview" : "面试"},
                                               {"topic", english ? "the garden" : "种花"},
                                               {"time", "14:00"}});
          EXPECT_EQ(outreach::guard_message(text, {}).reasons, Strings()) << persona->id() << ": " << text;
        }
      }
    }
  }
}

}  // namespace
}  // namespace kith::test
