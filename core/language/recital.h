#pragma once

#include <string_view>

namespace kith {

/// How many words of `source` the text repeats in long runs, whatever its case, spacing and punctuation. Two Chinese
/// characters count as a word. A run that is also in `known` does not count.
int words_recited(std::string_view text, std::string_view source, std::string_view known = {});

}  // namespace kith
