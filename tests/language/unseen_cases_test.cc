// The cases of tests/cases/unseen/ measure Kith on text that its models were not trained on.
#include <set>

#include "core/language/text.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

/// Texts that differ only in case, punctuation or Chinese script give the same words.
std::string folded_words(std::string_view text) {
  const std::string folded = fold(text);
  std::string words;
  for (const auto token : tokens(folded)) words.append(token).push_back(' ');
  return words;
}

std::set<std::string> training_texts() {
  std::set<std::string> texts;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(Path(KITH_SOURCE) / "training")) {
    if (entry.path().extension() != ".tsv") continue;
    const std::string content = *read_file(entry.path());
    for (const auto line : lines_of(content)) {
      // The first field is the label.
      for (const auto text : split(line.substr(line.find('\t') + 1), '\t')) texts.insert(folded_words(text));
    }
  }
  return texts;
}

TEST(UnseenCases, ShareNoTextWithTheTrainingExamples) {
  const auto trained_on = training_texts();
  ASSERT_FALSE(trained_on.empty());
  for (const auto& entry : std::filesystem::directory_iterator(Path(KITH_SOURCE) / "tests/cases/unseen")) {
    const std::string content = *read_file(entry.path());
    size_t texts = 0;
    for (const auto line : lines_of(content)) {
      if (line.empty()) continue;
      const Json unseen = Json::parse(line);
      for (const char* field : {"text", "open", "reply", "old", "new"}) {
        if (!unseen.contains(field)) continue;
        ++texts;
        // A failure names the case by its id, so that nobody has to read a held-out text.
        const bool leaked = trained_on.contains(folded_words(unseen.at(field).get<std::string>()));
        EXPECT_FALSE(leaked) << entry.path().string() << ": the " << field << " of " << unseen.at("id").dump();
      }
    }
    EXPECT_GT(texts, 0U) << entry.path().string();
  }
}

}  // namespace
}  // namespace kith::test
