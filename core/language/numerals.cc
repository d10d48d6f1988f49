#include "core/language/numerals.h"

#include <map>

#include "core/base/resources.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

constexpr double kLargestNumber = 1e6;

const std::map<std::string_view, double>& numeral_values() {
  static const auto& values = keep([] {
    std::map<std::string_view, double> made;
    for (const auto& line : phrase_lines("number.word")) {
      const auto parts = split(line, ' ');
      for (const auto word : split(parts.back(), '|')) made[word] = parse_number(parts.front()).value_or(0);
    }
    return made;
  }());
  return values;
}

}  // namespace

std::optional<double> read_number(std::string_view folded) {
  folded = trim(folded);
  if (folded.empty()) return std::nullopt;
  if (const auto vague = value_of("number.vague", folded)) return parse_number(*vague);
  if (folded.front() >= '0' && folded.front() <= '9') {
    const auto value = parse_number(folded.substr(0, folded.find_first_not_of("0123456789.")));
    return value ? std::optional(std::min(*value, kLargestNumber)) : std::nullopt;
  }
  const bool chinese = static_cast<unsigned char>(folded.front()) >= 0x80;
  double total = 0;
  double pending = 0;
  for (const auto word : tokens(folded)) {
    const auto found = numeral_values().find(word);
    if (found == numeral_values().end()) return std::nullopt;
    const double value = found->second;
    if (value == 100 || (chinese && value >= 10)) {
      total += (pending == 0 ? 1 : pending) * value;
      pending = 0;
    } else {
      pending = chinese ? pending * 10 + value : pending + value;  // 二〇二七 is read digit by digit.
    }
  }
  return std::min(total + pending, kLargestNumber);
}

}  // namespace kith
