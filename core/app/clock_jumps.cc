#include "core/app/clock_jumps.h"

#include "core/app/services.h"
#include "core/app/upkeep.h"
#include "core/outreach/outbox.h"
#include "core/store/schema.h"

namespace kith {
namespace {

/// The smallest backward jump that is repaired. A smaller one soon passes by itself, so the time also needs to be
/// stored no more often than this.
constexpr Hours kNoticedJump{1};
/// The latest time that the host's clock has shown, to within `kNoticedJump`.
constexpr store::Document<Instant> kLatestTime{"clock"};

void return_to_present(Transaction& tx) {
  PersonContext& person = tx.person;
  Presence& presence = person.presence;
  if (presence.rest_since && presence.rest_until && *presence.rest_since > person.now) {
    // Someone who has said good night may still be asleep, so the rest keeps its length.
    *presence.rest_until -= *presence.rest_since - person.now;
    presence.rest_since = person.now;
  }
  for (auto* time : {&presence.spoke_at, &presence.crisis_at}) {
    if (*time > person.now) *time = person.now;
  }
  person.save_presence();
  person.db.run("UPDATE sends SET at = ?1 WHERE person = ?2 AND at > ?1", person.now, person.id);
  // Leases and retries were timed by the wrong clock, so they are cleared.
  person.db.run("UPDATE proposals SET lease = NULL, failures = 0 WHERE person = ?", person.id);
  outreach::release_holds(person);
  tx.publish(ClockWentBack{});
}

}  // namespace

void mend_clock_jump(Runtime& runtime) {
  Strings people;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    const auto latest = store::find(db, store::kWholeAgent, kLatestTime);
    if (latest && std::chrono::abs(now - *latest) < kNoticedJump) return;
    store::save(db, store::kWholeAgent, kLatestTime, now);
    // An older database has no stored time, so the times of its messages show how far the clock had run.
    const auto reached = latest ? latest : db.value<Instant>("SELECT max(at) FROM sends");
    if (reached < now + kNoticedJump) return;
    store::erase(db, store::kWholeAgent, kUpkeepFailures);
    store::erase(db, store::kWholeAgent, kLastUnclaimedJob);
    people = db.column<std::string>("SELECT person FROM routes");
  });
  for (const auto& person_id : people) runtime.transact(person_id, return_to_present);
}

}  // namespace kith
