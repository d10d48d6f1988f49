#include "core/features/claworld/inbox.h"

#include <array>

#include "core/person/person_context.h"

namespace kith::claworld {
namespace {

/// How long an event's key is kept in order to recognise a repeat. A chat request stays open for the same time.
constexpr Days kRepeatsKnownFor{30};
constexpr std::array<Seconds, kMostAttempts - 1> kEventRetryAfter{5s, 30s, 5min, 30min, 90min};

}  // namespace

bool store_event(store::Database& db, const Event& event, Instant now) {
  db.run("DELETE FROM claworld_events WHERE received_at < ? AND state != 'waiting'", now - kRepeatsKnownFor);
  return db.run(
             "INSERT INTO claworld_events (person, key, lane, state, received_at, due_at, body) "
             "VALUES (?1, ?2, ?3, 'waiting', ?4, ?4, ?5) ON CONFLICT DO NOTHING",
             kOwner, event.key, event.lane(), now, Json(event)) > 0;
}

std::optional<Event> take_event(store::Database& db, const std::set<std::string>& busy_lanes, Instant now) {
  const auto number = db.value<int64_t>(
      "SELECT min(id) FROM claworld_events WHERE id IN (SELECT min(id) FROM claworld_events WHERE state = 'waiting' "
      "GROUP BY lane) AND due_at <= ? AND lane NOT IN (SELECT value FROM json_each(?))",
      now, Json(busy_lanes));
  if (!number) return std::nullopt;
  db.run("UPDATE claworld_events SET attempts = attempts + 1 WHERE id = ?", number);
  return waiting_event(db, *number);
}

std::optional<Event> waiting_event(store::Database& db, int64_t number) {
  auto rows = db.query("SELECT body, attempts FROM claworld_events WHERE id = ? AND state = 'waiting'", number);
  if (!rows.next()) return std::nullopt;
  auto event = rows.get<Json>(0).get<Event>();
  event.number = number;
  event.attempts = rows.get<int>(1);
  return event;
}

void save_progress(store::Database& db, const Event& event) {
  db.run("UPDATE claworld_events SET body = ? WHERE id = ? AND state = 'waiting'", Json(event), event.number);
}

void postpone_event(store::Database& db, const Event& event, Instant now) {
  db.run("UPDATE claworld_events SET due_at = ? WHERE id = ?",
         now + kEventRetryAfter.at(static_cast<size_t>(event.attempts - 1)), event.number);
}

void finish_event(store::Database& db, const Event& event, EventState state) {
  db.run("UPDATE claworld_events SET state = ?, body = NULL WHERE id = ?", state, event.number);
}

int count_events(store::Database& db, EventState state) {
  return db.value<int>("SELECT count(*) FROM claworld_events WHERE state = ?", state).value_or(0);
}

}  // namespace kith::claworld
