#include "core/base/sections.h"

#include "core/base/utf8.h"

namespace kith {

Result<std::vector<Section>> parse_sections(std::string_view text, std::string_view file) {
  std::vector<Section> sections;
  size_t number = 0;
  const auto fault = [&](const char* cause) {
    return invalid(std::string(file) + ":" + std::to_string(number) + ": " + cause);
  };
  for (std::string_view line : lines_of(text)) {
    ++number;
    if (!is_utf8(line) || line.find('\0') != std::string_view::npos) return fault("this is not UTF-8 text");
    line = trim(line);
    if (line.starts_with('#')) continue;
    if (line.starts_with('@')) {
      const size_t end = std::min(line.find_first_of(" \t"), line.size());
      sections.push_back({.name = std::string(line.substr(1, end - 1)), .line = number});
      line = trim(line.substr(end));
    }
    if (line.empty()) continue;
    if (sections.empty()) return fault("text comes before the first @section");
    sections.back().lines.emplace_back(line);
    sections.back().line_numbers.push_back(number);
  }
  return sections;
}

}  // namespace kith
