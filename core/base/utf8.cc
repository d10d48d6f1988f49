#include "core/base/utf8.h"

#include <utf8proc.h>

#include <array>

namespace kith {
namespace {

utf8proc_ssize_t decode(std::string_view text, size_t at, utf8proc_int32_t& point) {
  if (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) {
    point = static_cast<unsigned char>(text[at]);
    return 1;
  }
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()) + at,
                          static_cast<utf8proc_ssize_t>(text.size() - at), &point);
}

}  // namespace

bool is_utf8(std::string_view text) {
  utf8proc_int32_t point = 0;
  for (size_t at = 0; at < text.size();) {
    const auto length = decode(text, at, point);
    if (length <= 0) return false;
    at += static_cast<size_t>(length);
  }
  return true;
}

char32_t next_code_point(std::string_view text, size_t& at) {
  utf8proc_int32_t point = 0;
  const auto length = decode(text, at, point);
  at += length > 0 ? static_cast<size_t>(length) : 1;
  return length > 0 ? static_cast<char32_t>(point) : U'\uFFFD';
}

void append_code_point(std::string& text, char32_t point) {
  if (point < 0x80) return text.push_back(static_cast<char>(point));
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

size_t count_characters(std::string_view text) {
  size_t count = 0;
  for (size_t at = 0; at < text.size(); ++count) next_code_point(text, at);
  return count;
}

std::string shorten(std::string_view text, size_t characters) {
  size_t at = 0;
  size_t last = 0;
  for (size_t count = 0; count < characters && at < text.size(); ++count) {
    last = at;
    next_code_point(text, at);
  }
  return at == text.size() ? std::string(text) : std::string(text.substr(0, last)) + "…";
}

std::string one_line(std::string_view text) {
  std::string line;
  bool gap = false;
  for (size_t at = 0; at < text.size();) {
    const char32_t point = next_code_point(text, at);
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(point));
    if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC) {
      gap = !line.empty();
      continue;
    }
    if (gap) line += ' ';
    gap = false;
    append_code_point(line, point);
  }
  return line;
}

bool is_letter_or_digit(char32_t point) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(point));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

}  // namespace kith
