#pragma once

#include "core/features/memory/index.h"

namespace kith::memory {

struct Period {
  Instant from, to;
  bool holds(Instant at) const { return at >= from && at < to; }
};

/// What a question asks for.
struct Query {
  struct Term {
    std::string text;
    double weight = 1;
    /// Words of like meaning, which count for less.
    Strings related;
    /// Whether a note has to hold it to answer the question in full.
    bool is_required = true;
  };
  std::vector<Term> terms;
  /// People whom it names and whose lines of dialogue are stored.
  Strings speakers;
  std::optional<Period> period;
  bool asks_when = false;
};

/// The kinds of occasion that a term belongs to: "food" for "snack".
const Strings& kinds_of(const std::string& term);

Query read_query(Index& index, std::string_view text, Instant now, const Zone& zone);

}  // namespace kith::memory
