#pragma once

#include "core/language/text.h"

namespace kith {

/// Folded text with what is quoted or pasted blanked out, byte for byte.
std::string own_words(std::string_view folded);

}  // namespace kith
