#include "core/person/subject.h"

#include "core/base/memo.h"
#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/language/text.h"

namespace kith {
namespace {

/// How many words a name may add to the user's. Two Chinese characters count as one word.
constexpr double kMostAddedWords = 3;

/// Terms are pairs of Chinese characters, so a name of one character is found only by looking for it in the text.
bool is_one_han_character(std::string_view term) {
  size_t at = 0;
  return is_han(next_code_point(term, at)) && at == term.size();
}

/// The stems of a text's telling words, and its Chinese characters one by one.
Strings telling_words(std::string_view text) {
  Strings words;
  for (const std::string& term : terms(fold(text))) {
    for (const auto token : tokens(term)) {
      if (!has(words, token)) words.emplace_back(token);
    }
  }
  return words;
}

struct SaidWords {
  std::string folded;
  Strings terms;
};

/// Every turn holds the same few texts against each boundary.
std::shared_ptr<const SaidWords> said_words(std::string_view text) {
  static const auto& known = keep(Memo<std::shared_ptr<const SaidWords>>(128, 1000));
  return known.of(text, [&] {
    const std::string folded = fold(text);
    // Chinese has no spaces, so a name in Latin letters can run into the number after it, as in "Tom12月来".
    const Pattern& counted = phrase("subject.counted");
    return std::make_shared<const SaidWords>(
        SaidWords{folded, distinct_terms(counted.in(folded) ? folded + "\n" + counted.replace(folded, " ") : folded)});
  });
}

}  // namespace

bool speaks_of(std::string_view text, const Strings& subject_names) {
  const auto said = said_words(text);
  const auto is_said = [&](const std::string& term) {
    // Folding drops the apostrophe of "Chris's", and the stemmer does not always drop the letter that follows it.
    return has(said->terms, term) || has(said->terms, term + "s") ||
           (is_one_han_character(term) && contains(said->folded, term));
  };
  return std::any_of(subject_names.begin(), subject_names.end(), [&](const std::string& subject_name) {
    const Strings needed = distinct_terms(fold(subject_name));
    return !needed.empty() && std::all_of(needed.begin(), needed.end(), is_said);
  });
}

bool is_grounded_name(std::string_view subject_name, std::string_view message) {
  if (phrase("subject.not_a_name").in(fold(subject_name))) return false;
  const Strings said = telling_words(message);
  bool shares_word = false;
  double added = 0;
  for (const std::string& word : telling_words(subject_name)) {
    if (has(said, word) || has(said, word + "s")) {
      shares_word = true;
    } else {
      added += is_one_han_character(word) ? 0.5 : 1;
    }
  }
  return shares_word && added <= kMostAddedWords;
}

}  // namespace kith
