#include "core/person/subject.h"

#include "core/base/utf8.h"
#include "core/language/terms.h"
#include "core/language/text.h"

namespace kith {
namespace {

/// Terms are pairs of Chinese characters, so a name of one character is found only by looking for it in the text.
bool is_one_han_character(std::string_view term) {
  size_t at = 0;
  return is_han(next_code_point(term, at)) && at == term.size();
}

}  // namespace

bool speaks_of(std::string_view text, const Strings& subject_names) {
  const std::string folded = fold(text);
  const Strings said = distinct_terms(folded);
  const auto is_said = [&](const std::string& term) {
    // Folding drops the apostrophe of "Chris's", and the stemmer does not always drop the letter that follows it.
    return has(said, term) || has(said, term + "s") || (is_one_han_character(term) && contains(folded, term));
  };
  return std::any_of(subject_names.begin(), subject_names.end(), [&](const std::string& subject_name) {
    const Strings needed = distinct_terms(fold(subject_name));
    return !needed.empty() && std::all_of(needed.begin(), needed.end(), is_said);
  });
}

}  // namespace kith
