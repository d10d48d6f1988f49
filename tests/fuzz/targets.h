#pragma once

#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/base/strings.h"

namespace kith::fuzz {

/// A parser, with what has to be true of it for any bytes. `scripts/fuzz` and the seeded tests both run it.
struct Target {
  std::string name;
  /// Throws if a property does not hold.
  void (*check)(std::string_view input);
  /// Valid inputs, from which the others are made.
  Strings seeds;
  /// How many inputs the seeded test tries. A target that runs the whole engine gets fewer.
  int inputs = 300;
};

const std::vector<Target>& targets();

/// The input with a few changes. Coverage cannot see inside a regular expression, so this puts in whole words of the
/// phrase files; and it changes JSON by its values, so that most of it still parses.
std::string mutate(std::string input, const Target& target, Random& random);

}  // namespace kith::fuzz
