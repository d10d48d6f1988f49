#pragma once

#include "core/features/memory/index.h"

namespace kith::memory {

struct Request {
  std::string query;
  size_t limit = 12;
  size_t per_layer = 4;
  bool include_historical = false;
  /// With this, notes are also found by meaning.
  std::optional<Meaning> meaning;
};

struct Hit {
  IndexedNote note;
  double score = 0;
  /// From 0 to 1: the share of the query, by weight, that the note's own words hold, or how close it is in meaning.
  double similarity = 0;
};

/// Identity, preferences, decisions, semantic, then episodic; the best first within each. `mem:ID` finds that note.
std::vector<Hit> recall(Index& index, const Request& request, Instant now, const Zone& zone);

/// At most two notes that a message is plainly about. It reads a bounded number of rows, however much is stored.
std::vector<IndexedNote> strong_matches(Index& index, std::string_view folded, Instant now);

}  // namespace kith::memory
