#pragma once

#include <vector>

#include "core/language/text.h"
#include "core/person/boundaries.h"

namespace kith {

/// What a message plainly says about boundaries. A clause counts only if all of it is such a request.
struct SpokenBoundaries {
  /// These have no id yet. A `subject` without names stands for "it" or "him", and a `fewer` with zero `messages`
  /// stands for "less than now".
  std::vector<Boundary> set;
  /// The standing boundaries that the message lifts.
  std::vector<Boundary> lifted;
  /// The message seems to ask for a boundary in words that the rules cannot account for.
  bool unclear = false;
  /// The folded clauses that were not about boundaries.
  std::string rest;
};

SpokenBoundaries read_boundaries(const PersonContext& person, const Text& message);

}  // namespace kith
