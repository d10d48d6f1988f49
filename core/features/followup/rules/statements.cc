#include "core/features/followup/rules/statements.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {

std::vector<Statement> statements_of(std::string_view folded) {
  std::string text = phrase("statement.joint").replace(std::string(folded), ",");
  // Some spaces do the work of a comma, as all do in Chinese chat.
  for (const Match& gap : phrase("statement.gap").find_all(text)) text[gap.where("space").begin] = ',';
  std::vector<Statement> statements;
  for (const Span span : clauses(text)) {
    const std::string clause(trim(phrase("statement.lead_in").replace(std::string(span.of(text)), "")));
    const bool asks = (span.end < text.size() && text[span.end] == '?') || phrase("statement.question").in(clause);
    if (!clause.empty()) statements.push_back({clause, asks && !phrase("statement.polite").in(clause)});
  }
  return statements;
}

std::string word_of(std::string_view token) {
  if (size_t at = 0; is_han(next_code_point(token, at))) return std::string(token);
  const Strings found = terms(token);
  return found.empty() ? "" : found.front();
}

Strings words_of(std::string_view folded) {
  Strings words;
  for (const std::string_view token : tokens(folded)) {
    if (std::string word = word_of(token); !word.empty()) words.push_back(std::move(word));
  }
  return words;
}

bool all_among(const Strings& words, const Strings& known) {
  return std::all_of(words.begin(), words.end(), [&](const std::string& word) { return has(known, word); });
}

}  // namespace kith::followup
