#include "core/person/spoken_clauses.h"

#include "core/language/phrases.h"

namespace kith {

std::vector<Span> spoken_clauses(std::string_view folded) {
  std::string marked(folded);
  for (size_t from = 0; const auto joint = phrase("clause.joint").find(folded, from);) {
    const Span gap = joint->where("gap");
    marked.replace(gap.begin, gap.end - gap.begin, gap.end - gap.begin, ',');
    from = gap.end;
  }
  return clauses(marked);
}

std::string written_word(const Text& message, Span word) {
  // "Dad" has its capital only where it stands for a name or begins a sentence, and neither holds in "your dad".
  const std::string_view folded = word.of(message.folded());
  if (phrase("subject.english_relation").is(folded)) return std::string(folded);
  return phrase("subject.last_apostrophe").replace(std::string(message.source(word)), "");
}

}  // namespace kith
