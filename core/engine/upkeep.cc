#include "core/engine/upkeep.h"

#include "core/store/schema.h"

namespace kith {
namespace {

constexpr Minutes kAfterFailure{30};

}  // namespace

std::optional<Instant> next_upkeep(const Parts& parts, store::Database& db) {
  auto next = followup::next_review(db);
  for (const auto& part : parts) {
    if (const auto at = part.second->next_upkeep(db); at && (!next || at < next)) next = at;
  }
  // Work that failed is still due, and would otherwise be tried without a pause.
  const Json failed_at = store::load_document(db, "", "upkeep_failed_at");
  return next && !failed_at.is_null() ? std::max(*next, failed_at.get<Instant>() + kAfterFailure) : next;
}

void run_upkeep(Engine& engine) {
  Strings people;
  engine.transact(
      [&](store::Database& db, Instant now, Random& /*random*/) { people = followup::people_to_review(db, now); });
  // A visit begins by reviewing what has reached its time.
  for (const auto& person : people) engine.visit(person, [](Visit& /*visit*/) {});
  for (const auto& part : engine.parts()) {
    try {
      part.second->upkeep(engine);
    } catch (const Failure& failure) {
      engine.host().log(LogLevel::warning, part.first + " upkeep failed: " + name(failure.code()));
      engine.transact([](store::Database& db, Instant now, Random& /*random*/) {
        store::save_document(db, "", "upkeep_failed_at", now);
      });
    }
  }
}

}  // namespace kith
