#include "core/features/style/background.h"

#include <array>

#include "core/base/resources.h"
#include "core/features/style/measures.h"

namespace kith::style {

const Strings& background(bool chinese) {
  static const auto& messages = keep([] {
    std::array<Strings, 2> read;
    for (const auto line : lines_of(resource("data/style/background.txt"))) {
      if (!line.empty()) read.at(is_chinese(line) ? 1 : 0).push_back(replace_all(std::string(line), " ¶ ", "\n"));
    }
    return read;
  }());
  return messages.at(chinese ? 1 : 0);
}

}  // namespace kith::style
