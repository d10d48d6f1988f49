#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/strings.h"

// The clauses of a message, and whether each one plainly states something.
namespace kith::followup {

struct Statement {
  /// Folded, and without an opening "ok" or "by the way".
  std::string text;
  /// It asks, with or without a question mark. "Can you move it?" is an instruction, and does not count.
  bool asks = false;
};

std::vector<Statement> statements_of(std::string_view folded);

/// The stem of an English content word, or a Chinese character. It is empty for a word such as "the".
std::string word_of(std::string_view token);
/// The same for every word of the text, in order.
Strings words_of(std::string_view folded);
bool all_among(const Strings& words, const Strings& known);

}  // namespace kith::followup
