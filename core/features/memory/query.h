#pragma once

#include "core/features/memory/index.h"

namespace kith::memory {

struct Period {
  Instant from, to;
  /// A note that was written this much later may still tell of the period, as "last week" does.
  Days told_late{0};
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
  /// People whom it names and whose lines of dialogue are stored, in the order in which it names them.
  Strings speakers;
  std::optional<Period> period;
  bool asks_when = false;
};

/// The kinds of occasion that a term belongs to: "food" for "snack".
const Strings& kinds_of(const std::string& term);

/// The text without the names of people whose lines of dialogue are stored. An embedding with such a name is near to
/// every line that greets that person, whatever it is about.
std::string without_speakers(Index& index, std::string_view text);

Query read_query(Index& index, std::string_view text, Instant now, const Zone& zone);

}  // namespace kith::memory
