#include <map>

#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/language/wording.h"
#include "core/outreach/guard.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

TEST(ExtraLines, AreCompleteAndPassTheGuardOnceFilled) {
  const std::map<std::string, size_t> counts{{"luck", 4},         {"gentle", 6}, {"return", 3},  {"rare", 3},
                                             {"afterthought", 3}, {"letter", 2}, {"check_in", 3}};
  for (const char* folder : {"persona-extras/", "persona-extras-zh-TW/"}) {
    const auto files = resources_under(folder);
    ASSERT_EQ(files.size(), 8U) << folder;
    for (const Resource& file : files) {
      const auto sections = require(parse_sections(file.bytes, file.path));
      EXPECT_EQ(sections.size(), 2 * counts.size()) << file.path;
      for (const Section& section : sections) {
        const std::string kind = section.name.substr(3);
        const bool english = section.name.starts_with("en.");
        EXPECT_GE(section.lines.size(), counts.at(kind)) << file.path << section.name;
        for (const auto& line : section.lines) {
          EXPECT_EQ(contains(line, "{event}"), kind == "luck" || kind == "check_in") << line;
          EXPECT_EQ(contains(line, "{topic}"), kind == "afterthought") << line;
          const std::string text = fill(line, {{"event", english ? "the interview" : "面试"},
                                               {"topic", english ? "the garden" : "种花"},
                                               {"time", "14:00"}});
          EXPECT_EQ(outreach::guard_message(text, {}).reasons, Strings()) << file.path << ": " << text;
        }
      }
    }
  }
}

}  // namespace
}  // namespace kith::test
