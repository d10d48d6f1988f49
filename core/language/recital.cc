#include "core/language/recital.h"

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/language/text.h"

namespace kith {
namespace {

// These lengths are in half words, because a Chinese character counts as half a word. Shorter runs occur by chance in
// ordinary talk about the same subject.
constexpr int kRecitedRun = 16;
constexpr int kRecitedSentence = 10;

int half_words(std::string_view token) {
  size_t at = 0;
  return is_han(next_code_point(token, at)) ? 1 : 2;
}

std::string letters_of(std::string_view text) {
  const std::string folded = fold(text);
  std::string letters;
  for (const auto token : tokens(folded)) letters += token;
  return letters;
}

int half_words_recited(std::string_view sentence, const std::string& letters, const std::string& known) {
  const auto words = tokens(sentence);
  int whole = 0;
  for (const auto word : words) whole += half_words(word);
  if (whole < kRecitedSentence) return 0;
  const int wanted = std::min(whole, kRecitedRun);
  int recited = 0;
  size_t counted = 0;
  for (size_t first = 0; first < words.size(); ++first) {
    std::string run;
    int length = 0;
    size_t end = first;
    for (; end < words.size() && length < wanted; ++end) {
      run += words[end];
      length += half_words(words[end]);
    }
    if (length < wanted || !contains(letters, run) || contains(known, run)) continue;
    for (counted = std::max(counted, first); counted < end; ++counted) recited += half_words(words[counted]);
  }
  return recited;
}

}  // namespace

int words_recited(std::string_view text, std::string_view source, std::string_view known) {
  const std::string letters = letters_of(text);
  const std::string known_letters = letters_of(known);
  int recited = 0;
  for (const auto line : split(source, '\n')) {
    const std::string folded = fold(line);
    for (const Span sentence : sentences(folded))
      recited += half_words_recited(sentence.of(folded), letters, known_letters);
  }
  return recited / 2;
}

}  // namespace kith
