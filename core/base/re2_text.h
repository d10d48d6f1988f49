#pragma once

#include <re2/re2.h>

#include <string_view>

namespace kith {

/// The text as RE2 takes it. Debian 13 builds RE2 with a view of its own, to which `std::string_view` does not convert.
inline re2::StringPiece re2_text(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace kith
