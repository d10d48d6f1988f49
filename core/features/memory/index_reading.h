#pragma once

#include "core/features/memory/index.h"

namespace kith::memory {

/// While the result lives, queries share one read lock of the index's file. Each would otherwise take its own, which
/// costs more than a small query does. Unlike a transaction, it never waits for a process that is writing.
inline store::Rows hold_for_reading(Index& index) {
  store::Rows unfinished = index.db().query("SELECT 1 FROM files");
  unfinished.next();
  return unfinished;
}

}  // namespace kith::memory
