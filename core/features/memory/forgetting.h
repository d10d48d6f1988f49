#pragma once

#include "core/features/memory/service.h"

// Erasing one subject from everything that Kith keeps.
namespace kith::memory {

struct ForgetSubject {
  static constexpr std::string_view kType = "forget";
  /// The names that the subject goes by. What mentions any of them is erased.
  Strings subject;
  /// Instead of a subject: whatever the user said at this time, as in "forget I said that".
  std::optional<Instant> said_at;
};
KITH_JSON(ForgetSubject, subject, said_at)

/// Records that the erasure is owed, and has it done once the transaction has committed. A kill in between only
/// delays it until the next upkeep. The agent is told what went in the turn with the number `tell_in_turn`.
void begin_forgetting(Transaction& tx, const ForgetSubject& request, int64_t tell_in_turn);

/// The sentences that say what the latest erasure removed, and what only the host still holds. They are then no
/// longer added to a turn.
std::string take_erasure_report(PersonContext& person);

}  // namespace kith::memory
