#pragma once

#include "core/features/memory/query.h"

// The first pass of a recall. It finds the notes that may answer a query from postings and vectors, and reads none.
namespace kith::memory {

struct Candidate {
  Position position = 0;
  Section section = Section::episodic;
  /// Whether the note was found by its own words, meaning or date, and not only through the notes around it.
  bool is_match = false;
  /// Its score if it turns out to be a note that stands by itself, and if it is a line of dialogue. An answer goes with
  /// the question before it, so a line also scores by its neighbours and by its conversation.
  double alone = 0, in_dialogue = 0;
  /// See `Hit::similarity`.
  double similarity = 0;
};

/// In no order.
std::vector<Candidate> find_candidates(Index& index, const Query& query, const std::optional<Meaning>& meaning);

}  // namespace kith::memory
