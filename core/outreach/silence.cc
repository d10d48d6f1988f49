#include "core/outreach/silence.h"

namespace kith::outreach {

Silence current_silence(const PersonContext& person) {
  const auto spoke_at = person.presence.spoke_at;
  return {.length = person.now - spoke_at.value_or(person.now),
          .unanswered = person.db.column<Instant>(
              "SELECT at FROM sends WHERE person = ? AND at > ? AND purpose IN ('check_in', 'greeting') AND outcome "
              "NOT IN ('failed', 'lost') ORDER BY at",
              person.id, spoke_at.value_or(Instant()))};
}

}  // namespace kith::outreach
