#pragma once

#include <optional>

#include "core/engine/caller.h"
#include "core/engine/visit.h"

namespace kith {

KITH_STORED(Note, rank, text)

/// The user's last message, as far as its context and a repeated call need it.
struct LastTurn {
  std::string id;
  uint64_t text_hash = 0;
  Instant at;
  Json result;
  std::vector<Note> notes;
};
KITH_STORED(LastTurn, id, text_hash, at, result, notes)

/// Passes one message of the user's through every part of Kith, once, and gives the result of `intercept_message`.
Json take_turn(Visit& visit, const Caller& caller, std::string_view text, bool has_model);
/// The result for a message that Kith does not read.
Json unread_turn();

}  // namespace kith
