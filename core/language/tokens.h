#pragma once

#include <string_view>

#include "core/base/utf8.h"

namespace kith {

/// Roughly how many tokens a model is charged for the text: one for four ASCII characters, and one for each other.
inline size_t estimate_tokens(std::string_view text) {
  size_t quarters = 0;
  for (size_t at = 0; at < text.size();) quarters += next_code_point(text, at) < 0x80 ? 1 : 4;
  return (quarters + 3) / 4;
}

}  // namespace kith
