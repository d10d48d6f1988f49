#pragma once

#include "core/runtime/calls.h"

namespace kith {

KITH_JSON(ContextNote, rank, text)

/// The user's last message, as far as its context and a repeated call need it.
struct LastTurn {
  std::string id;
  uint64_t text_hash = 0;
  Instant at;
  /// The result of `intercept_message`, which a repeated call gets again.
  Json result;
  std::vector<ContextNote> notes;
};
KITH_JSON(LastTurn, id, text_hash, at, result, notes)
inline constexpr store::Document<LastTurn> kLastTurn{"turn"};

/// Passes one message of the user's through the rules and the features, once, and gives the result of
/// `intercept_message`. It prepares with nothing locked, and then makes all its changes in one transaction.
Result<Json> take_turn(const ToolCall& call, std::string_view text, const std::string& reply_to);

}  // namespace kith
