#pragma once

#include <string>
#include <string_view>

namespace kith {

bool is_utf8(std::string_view text);
/// Reads the code point at `at` and moves past it. A stray byte reads as U+FFFD.
char32_t next_code_point(std::string_view text, size_t& at);
void append_code_point(std::string& text, char32_t point);
size_t count_characters(std::string_view text);
/// At most `characters` code points, with an ellipsis where the text was cut.
std::string shorten(std::string_view text, size_t characters);
/// Runs of spaces, line breaks and control characters become one space.
std::string one_line(std::string_view text);

constexpr bool is_han(char32_t point) {
  return (point >= 0x3400 && point <= 0x9FFF) || (point >= 0x20000 && point <= 0x2FFFF);
}

constexpr bool is_emoji(char32_t point) {
  return (point >= 0x1F300 && point <= 0x1FAFF) || (point >= 0x2600 && point <= 0x27BF);
}

bool is_letter_or_digit(char32_t point);

}  // namespace kith
