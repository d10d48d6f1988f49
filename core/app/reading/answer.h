#pragma once

#include "core/app/reading/brief.h"
#include "core/app/reading/turns.h"

namespace kith::reading {

/// What the model was shown, against which its answer is checked.
struct Shown {
  std::vector<Turn> turns;
  Brief brief;
  /// The journal's newest entry at that time. What has changed since is newer than the model's view of it.
  int64_t last_change = 0;
};

struct Proposed {
  Change change;
  ChangeSource source;
};

/// Makes the checks that every type of change shares. The feature that applies it makes the rest.
Result<Proposed> check_proposed(const Transaction& tx, const Shown& shown, Json fields);

/// Checks each change of a model's answer, applies the sound ones, and marks the turns as read. Returns how many it
/// dropped.
size_t apply_answer(Transaction& tx, Shown shown, const Json& changes);

}  // namespace kith::reading
