#pragma once

#include <string>
#include <vector>

#include "core/runtime/transaction.h"

namespace kith {

inline constexpr size_t kContextCharacters = 1200;

/// The text for the system prompt. It stays the same byte for byte from turn to turn, so that prompt caches stay valid.
std::string stable_context(Transaction& tx);
/// The text for this turn alone, which is empty if there is nothing to say. It changes nothing, so a host may ask
/// again.
std::string turn_context(Transaction& tx);
/// What Kith has sent since the user last spoke.
std::vector<ContextNote> unanswered_notes(const PersonContext& person);

}  // namespace kith
