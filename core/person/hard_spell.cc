#include "core/person/hard_spell.h"

#include "core/person/subject.h"

namespace kith {

std::vector<HardSpell> current_hard_spells(const PersonContext& person) {
  std::vector<HardSpell> spells = person.load(kHardSpells);
  std::erase_if(spells, [&](const HardSpell& spell) { return spell.until <= person.now; });
  return spells;
}

bool in_hard_spell(const PersonContext& person) { return !current_hard_spells(person).empty(); }

bool speaks_of_hard_spell(const PersonContext& person, std::string_view text) {
  const auto spells = current_hard_spells(person);
  return std::any_of(spells.begin(), spells.end(),
                     [&](const HardSpell& spell) { return speaks_of(text, spell.wound); });
}

}  // namespace kith
