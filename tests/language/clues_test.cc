#include "core/language/clues.h"

#include "core/language/phrases.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

bool clues_allow(const std::string& expression, std::string_view text) {
  const Clues clues(expression);
  const SearchedText& searched = SearchedText::of(text);
  return searched.has(clues.alphabets()) && clues.allow(searched);
}

TEST(Clues, RuleOutATextThatLacksANeededWord) {
  for (const auto& [expression, text] : {std::pair{R"((?:cancel|drop) (?:the )?\w+ alarm)", "drop the kids off"},
                                         {R"(\bat \d+\b)", "at noon"},
                                         {"取消[了掉]", "取消吧"},
                                         {R"((?P<who>mum|dad)s? (?s:.*)a\.m)", "mum at 9 arm"},
                                         {"(?:ab){2,}", "ba"}})
    EXPECT_FALSE(clues_allow(expression, text)) << expression;
}

TEST(Clues, AllowEveryTextThatMatches) {
  for (const auto& [expression, text] : {std::pair{"colou?r", "color"},
                                         {"好了?吗", "好吗"},
                                         {"ab{0,2}c", "ac"},
                                         {"a+?b*?c", "aac"},
                                         {"one|", "two"},
                                         {"(?:ok|好)!", "好!"},
                                         {R"((?:ok|\d)好?)", "7"},
                                         {"(?:one|.)x", "ax"},
                                         {"(?i)token", "TOKEN"},
                                         {"[^ab]c", "dc"},
                                         {"[a-c]x", "bx"},
                                         {"[]|]x", "]x"},
                                         {R"([[:alpha:]\]z]x)", "bx"},
                                         {R"(\x41\x{42}\pL\p{Han})", "ABc好"},
                                         {R"(\Qa|b\E)", "a|b"},
                                         {"a{b", "a{b"},
                                         {R"(\d\.)", "7."}}) {
    EXPECT_TRUE(Pattern(expression).in(text)) << expression;
    EXPECT_TRUE(clues_allow(expression, text)) << expression;
  }
}

}  // namespace
}  // namespace kith::test
