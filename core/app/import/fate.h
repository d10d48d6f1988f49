#pragma once

#include "core/app/import/history.h"

namespace kith::importer {

/// What becomes of an open matter. Only a time that is still ahead leads to a message, so nothing arrives in a burst.
enum class Fate {
  planned,
  /// Kept in mind until it would have expired.
  staged,
  /// On the user's list, without a message.
  waiting,
  /// Too old to bring up: a note in memory.
  noted,
  /// A passing remark that has expired.
  lapsed
};
constexpr auto names_of(Fate /*unused*/) { return names("planned", "staged", "waiting", "noted", "lapsed"); }

/// A matter older than this is too old to bring up.
inline constexpr Days kMatterStaysFresh{30};

/// When a matter's next message is due. Continuity waited a fixed time whatever the user had said, so a time `named` in
/// their words is preferred, unless it has passed or the old time was set on purpose.
std::optional<Instant> next_due(const Matter& matter, std::optional<Instant> named, Instant now);
Fate fate_of(const Matter& matter, std::optional<Instant> due_at, Instant now);

}  // namespace kith::importer
