#pragma once

#include "core/app/history/progress.h"

namespace kith::history {

/// An estimate of what it would cost to read the rest of the past.
struct Estimate {
  size_t messages = 0, files = 0, passages = 0, calls = 0, tokens = 0;
  Strings problems;
};
KITH_JSON(Estimate, messages, files, passages, calls, tokens, problems)

/// Both ask the host, so call them with nothing locked.
Result<Estimate> estimate_rest(Runtime& runtime, const Progress& progress, const Zone& zone);
/// Has the model read the next batch, if one is due, and keeps the facts that pass the reading's checks.
void read_next_batch(Runtime& runtime);

}  // namespace kith::history
