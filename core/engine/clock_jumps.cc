#include "core/engine/clock_jumps.h"

#include "core/outreach/outbox.h"
#include "core/store/schema.h"

namespace kith {
namespace {

/// A smaller jump mends itself soon enough, and the time need not be written more often.
constexpr Hours kNoticedJump{1};
constexpr std::string_view kClockDocument = "clock";

void return_to_present(Visit& visit) {
  Scene& scene = visit.scene;
  Presence& presence = scene.presence;
  if (presence.rest_since > scene.now) presence.rest_since = presence.rest_until = std::nullopt;
  for (auto* time : {&presence.spoke_at, &presence.crisis_at}) {
    if (*time > scene.now) *time = scene.now;
  }
  scene.save_presence();
  scene.db.run("UPDATE sends SET at = ?1 WHERE person = ?2 AND at > ?1", scene.now, scene.person);
  scene.db.run("UPDATE memory_jobs SET due_at = ?1, since = min(since, ?1) WHERE person = ?2", scene.now, scene.person);
  // Greetings are planned again below. Leases and retries were all timed by the wrong clock.
  scene.db.run("DELETE FROM proposals WHERE person = ? AND purpose = 'greeting'", scene.person);
  scene.db.run("UPDATE proposals SET lease = NULL, failures = 0 WHERE person = ?", scene.person);
  outreach::release_holds(scene);
  for (const auto& part : visit.parts) part.second->settings_changed(visit);
}

}  // namespace

void mend_clock_jump(Engine& engine) {
  Strings people;
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    const Json latest = store::load_document(db, "", kClockDocument);
    if (!latest.is_null() && std::chrono::abs(now - latest.get<Instant>()) < kNoticedJump) return;
    store::save_document(db, "", kClockDocument, now);
    // A database from before the time was kept has only its messages to go by.
    const auto reached = latest.is_null() ? db.value<Instant>("SELECT max(at) FROM sends") : latest.get<Instant>();
    if (reached < now + kNoticedJump) return;
    store::save_document(db, "", "upkeep_failed_at", nullptr);
    store::save_document(db, "", "unclaimed_at", nullptr);
    people = db.column<std::string>("SELECT person FROM routes");
  });
  for (const auto& person : people) engine.visit(person, return_to_present);
}

}  // namespace kith
