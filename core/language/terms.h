#pragma once

#include <string>
#include <string_view>

#include "core/base/strings.h"

namespace kith {

/// The English stem of a folded word, irregular verbs included: "paid" and "paying" both give "pay".
std::string stem(std::string_view word);
/// What folded text is about, in order: stems without stop words, and pairs of Chinese characters.
Strings terms(std::string_view folded);
/// The same, sorted, each once.
Strings distinct_terms(std::string_view folded);
/// How many terms two sorted lists share.
size_t shared_terms(const Strings& left, const Strings& right);

}  // namespace kith
