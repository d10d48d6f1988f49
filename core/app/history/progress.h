#pragma once

#include "core/app/history/passages.h"

namespace kith::history {

enum class State { not_started, reading, stopped, failed, finished };
constexpr auto names_of(State /*unused*/) { return names("not_started", "reading", "stopped", "failed", "finished"); }

/// How far the reading of the owner's past has come. It holds none of the words that were read.
struct Progress {
  State state = State::not_started;
  /// When the owner first agreed. Later messages are left to the ordinary reading.
  Instant before;
  /// The last passage that has been read.
  std::optional<Position> done;
  /// When the next batch is due. A batch that is under way has moved this past its own time limit.
  Instant next_at;
  /// Counts the batches that were begun and the stops, so that an answer which comes after a stop is dropped.
  int64_t attempt = 0;
  int failures_in_a_row = 0;
  size_t passages_read = 0, passages_left = 0, tokens = 0;
  /// The ids of the notes that this reading has made.
  Strings notes;
};
KITH_JSON(Progress, state, before, done, next_at, attempt, failures_in_a_row, passages_read, passages_left, tokens,
          notes)
inline constexpr store::Document<Progress> kProgress{"history"};

}  // namespace kith::history
