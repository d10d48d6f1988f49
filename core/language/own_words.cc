#include "core/language/own_words.h"

#include "core/language/phrases.h"

namespace kith {

std::string own_words(std::string_view folded) {
  std::string text(folded);
  for (const auto& match : phrase("text.borrowed").find_all(folded)) {
    const Span span = match.has("only") ? match.where("only") : match.span;
    text.replace(span.begin, span.end - span.begin, span.end - span.begin, ' ');
  }
  return text;
}

}  // namespace kith
