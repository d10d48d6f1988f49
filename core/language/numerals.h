#pragma once

#include <optional>
#include <string_view>

namespace kith {

/// The value of folded digits, English number words ("twenty-first", "a couple of") or Chinese numerals ("二十三").
std::optional<double> read_number(std::string_view folded);

}  // namespace kith
