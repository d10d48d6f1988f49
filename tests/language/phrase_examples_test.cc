// Every section of a phrase file has at least one `# e.g.` line, which one of its patterns has to match. A `# not:`
// line gives text that none of them may match. `docs/language.md` describes the format.
#include "core/language/phrases.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

constexpr std::string_view kExample = "# e.g. ";
constexpr std::string_view kCounterExample = "# not: ";
/// Begins the reason why a section can have no example, such as that it is a list of words and not a pattern.
constexpr std::string_view kNoExample = "# No example: ";

struct SectionWithExamples {
  std::string name;
  Strings lines;
  Strings examples;
  Strings counter_examples;
  bool exempt = false;
};

std::vector<SectionWithExamples> sections_with_examples(const std::string& content) {
  std::vector<SectionWithExamples> sections;
  for (const auto line : lines_of(content)) {
    if (line.starts_with('@')) {
      const size_t end = std::min(line.find_first_of(" \t"), line.size());
      sections.push_back(
          {.name = std::string(line.substr(1, end - 1)), .lines = {std::string(trim(line.substr(end)))}});
    } else if (sections.empty()) {
      continue;
    } else if (line.starts_with(kExample)) {
      sections.back().examples.emplace_back(line.substr(kExample.size()));
    } else if (line.starts_with(kCounterExample)) {
      sections.back().counter_examples.emplace_back(line.substr(kCounterExample.size()));
    } else if (line.starts_with(kNoExample)) {
      sections.back().exempt = true;
    } else {
      sections.back().lines.emplace_back(trim(line));
    }
  }
  return sections;
}

/// An empty match does not count, or a pattern whose parts are all optional would pass with any example.
bool finds_some_text(const Pattern& pattern, std::string_view text) {
  const auto found = pattern.find_all(text);
  return std::any_of(found.begin(), found.end(), [](const Match& match) { return !match.span.empty(); });
}

/// Only the lines of the section's own file count, so that another language's patterns cannot answer for it.
bool matches_example(const SectionWithExamples& section, std::string text) {
  for (const auto& [escape, meaning] :
       {std::pair{"\\n", "\n"}, {"\\s", " "}, {"\\x01", "\x01"}, {"\\u200e", "\u200e"}}) {
    text = replace_all(text, escape, meaning);
  }
  const auto& patterns = rules(section.name);
  for (size_t i = 0; i < patterns.size(); ++i) {
    if (!has(section.lines, phrase_lines(section.name)[i])) continue;
    // Most sections are matched against folded text, and a few against text as it was written.
    if (finds_some_text(patterns[i], fold(text)) || finds_some_text(patterns[i], text)) return true;
  }
  return false;
}

std::string places_found(const Pattern& pattern, const std::string& text) {
  std::string places = pattern.replace(text, "#") + (pattern.is(text) ? " whole" : "");
  for (const Match& match : pattern.find_all(text)) {
    places += " " + std::to_string(match.span.begin) + "-" + std::to_string(match.span.end);
    for (const auto& group : match.groups)
      places.append(" ").append(group.first).append("=").append(match[group.first]);
  }
  return places;
}

/// Searching line by line, for the lines whose words are there, has to find what the whole expression does.
void check_sifting(const SectionWithExamples& section) {
  const Pattern whole(phrase_expression(section.name));
  Strings texts = section.examples;
  texts.push_back(join(section.counter_examples, ", ") + " " + join(section.examples, " "));
  for (const auto& text : texts)
    EXPECT_EQ(places_found(phrase(section.name), fold(text)), places_found(whole, fold(text))) << section.name;
}

void check_examples_under(const char* folder) {
  size_t examples = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(Path(KITH_SOURCE) / folder)) {
    if (entry.path().extension() != ".txt") continue;
    for (const auto& section : sections_with_examples(*read_file(entry.path()))) {
      const std::string where = entry.path().string() + ": @" + section.name;
      EXPECT_TRUE(section.exempt || !section.examples.empty()) << where << " has no example";
      for (const auto& text : section.examples) {
        EXPECT_TRUE(matches_example(section, text)) << where << " does not match " << text;
        ++examples;
      }
      if (!section.examples.empty()) check_sifting(section);
      for (const auto& text : section.counter_examples) {
        EXPECT_FALSE(matches_example(section, text)) << where << " matches " << text;
      }
    }
  }
  EXPECT_GT(examples, 0U);
}

TEST(Phrases, MatchTheirExamples) { check_examples_under("data/phrases"); }
TEST(HostPatterns, MatchTheirExamples) { check_examples_under("data/host"); }

}  // namespace
}  // namespace kith::test
