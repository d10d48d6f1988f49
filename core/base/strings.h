#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

using Strings = std::vector<std::string>;

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// The lines of a file, without a byte order mark. They may end in LF, CRLF or CR; too many are a `Failure`.
std::vector<std::string_view> lines_of(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
std::string padded(int number, size_t width);
std::string decimal(double number, int folders);
/// The number, if the whole text is one.
std::optional<double> parse_number(std::string_view text);
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

template <typename Range, typename Value>
bool has(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

/// FNV-1a. Model files and stored seeds depend on it, so it never changes.
constexpr uint64_t hash_of(std::string_view text, uint64_t hash = 0xcbf29ce484222325ULL) {
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
  return hash;
}

}  // namespace kith
