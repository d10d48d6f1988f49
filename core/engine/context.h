#pragma once

#include <string>
#include <vector>

#include "core/engine/visit.h"

namespace kith {

inline constexpr size_t kContextCharacters = 1200;

/// For the system prompt. It stays the same byte for byte from turn to turn, so that prompt caches hold.
std::string stable_context(Visit& visit);
/// For this turn alone: empty when there is nothing to say. It changes nothing, so a host may ask again.
std::string turn_context(Visit& visit);
/// What Kith has sent since the user last spoke.
std::vector<Note> unanswered_notes(const Scene& scene);

}  // namespace kith
