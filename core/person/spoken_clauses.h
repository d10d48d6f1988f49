#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/language/text.h"

namespace kith {

/// The clauses of folded text as people type them in a chat, where a space or a "but" often does a comma's work.
std::vector<Span> spoken_clauses(std::string_view folded);

/// A word of the message as the user wrote it, without the apostrophe of a possessive that follows it.
std::string written_word(const Text& message, Span word);

}  // namespace kith
