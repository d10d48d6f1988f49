#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/base/strings.h"

namespace kith {

/// One `@name` of a phrase, wording or persona file, with the lines that follow it.
struct Section {
  std::string name;
  size_t line = 0;
  Strings lines;
  std::vector<size_t> line_numbers;
};

/// Blank lines and lines that start with `#` are skipped. Text after `@name ` is the section's first line.
/// An error starts with `file:line:`.
Result<std::vector<Section>> parse_sections(std::string_view text, std::string_view file);

}  // namespace kith
