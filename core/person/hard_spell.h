#pragma once

#include <string>
#include <vector>

#include "core/person/person_context.h"

// A hard spell is the time after a death, a break-up or bad news, during which every message is gentle.
namespace kith {

struct HardSpell {
  Instant began, until;
  /// The number of the message that last told of it.
  int64_t turn = 0;
  /// What happened, in a few of the user's words.
  std::string cause;
  /// The names of whom or what it hurts to be reminded of.
  Strings wound;
};
KITH_JSON(HardSpell, began, until, turn, cause, wound)
inline constexpr store::Document<std::vector<HardSpell>> kHardSpells{"hard_spells"};

/// The spells that last now, the oldest first.
std::vector<HardSpell> current_hard_spells(const PersonContext& person);

bool in_hard_spell(const PersonContext& person);

/// Whether the text speaks of what a current hard spell is about.
bool speaks_of_hard_spell(const PersonContext& person, std::string_view text);

}  // namespace kith
