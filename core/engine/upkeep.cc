#include "core/engine/upkeep.h"

namespace kith {

std::optional<Instant> next_upkeep(store::Database& db) { return followup::next_review(db); }

void run_upkeep(Engine& engine) {
  Strings people;
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) { people = followup::people_to_review(db, now); });
  // A visit begins by reviewing what has reached its time.
  for (const auto& person : people) engine.visit(person, [](Visit& /*visit*/) {});
}

}  // namespace kith
