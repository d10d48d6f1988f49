#include "core/outreach/tickets.h"

#include "core/language/wording.h"

namespace kith::outreach {
namespace {

constexpr size_t kTicketDigits = 20;

std::vector<Ticket> read_tickets(store::Database& db, std::string_view where, std::string_view value) {
  std::vector<Ticket> tickets;
  auto rows = db.query(
      "SELECT ticket, person, fire_at, route, job, claimed_at FROM tickets WHERE " + std::string(where), value);
  while (rows.next()) {
    tickets.push_back({rows.get<std::string>(0), rows.get<std::string>(1), rows.get<Instant>(2), rows.get<Json>(3),
                       rows.get<std::string>(4), rows.get<std::optional<Instant>>(5)});
  }
  return tickets;
}

std::vector<Ticket> all_tickets(store::Database& db) { return read_tickets(db, "ticket != ?", ""); }
std::optional<Ticket> first_of(std::vector<Ticket> tickets) {
  return tickets.empty() ? std::nullopt : std::optional(std::move(tickets.front()));
}

/// One job serves all that is due by its time, so everything overdue is one slot.
bool same_slot(const Ticket& a, const Ticket& b, Instant now) {
  return a.person_id == b.person_id && a.route == b.route && std::max(a.fire_at, now) == std::max(b.fire_at, now);
}

std::vector<Ticket> wanted_tickets(store::Database& db, Instant now, std::optional<Instant> upkeep_at) {
  std::vector<Ticket> wanted;
  auto rows = db.query(
      "SELECT person, fire_at, route FROM proposals INDEXED BY proposals_by_time CROSS JOIN routes USING (person) "
      "WHERE consented ORDER BY fire_at");
  // The number of rows read is bounded. If many proposals share one instant, later ones get their jobs after it has
  // fired.
  for (size_t read = 0; wanted.size() < kJobsAhead && read < 8 * kJobsAhead && rows.next(); ++read) {
    Ticket slot{.person_id = rows.get<std::string>(0), .fire_at = rows.get<Instant>(1), .route = rows.get<Json>(2)};
    if (std::none_of(wanted.begin(), wanted.end(), [&](const Ticket& other) { return same_slot(slot, other, now); })) {
      wanted.push_back(std::move(slot));
    }
  }
  if (upkeep_at) wanted.push_back({.fire_at = *upkeep_at});
  return wanted;
}

}  // namespace

std::optional<Ticket> find_ticket(store::Database& db, std::string_view ticket) {
  return first_of(read_tickets(db, "ticket = ?", ticket));
}
std::optional<Ticket> ticket_of_job(store::Database& db, std::string_view job) {
  return first_of(read_tickets(db, "job = ?", job));
}
std::optional<Ticket> upkeep_ticket(store::Database& db) { return first_of(read_tickets(db, "person = ?", "")); }

int count_unclaimed(store::Database& db, Instant due_before) {
  return *db.value<int>("SELECT count(*) FROM tickets WHERE claimed_at IS NULL AND fire_at < ?", due_before);
}

void mark_claimed(store::Database& db, std::string_view ticket, Instant now) {
  db.run("UPDATE tickets SET claimed_at = ? WHERE ticket = ?", now, ticket);
}

void mark_added(store::Database& db, std::string_view ticket, std::string_view job) {
  db.run("UPDATE tickets SET job = ?1 WHERE ticket = ?2 AND job IS NOT ?1", job, ticket);
}

void drop_ticket(store::Database& db, std::string_view ticket) {
  db.run("DELETE FROM tickets WHERE ticket = ?", ticket);
}

bool plan_tickets(store::Database& db, Instant now, std::optional<Instant> upkeep_at, Random& random) {
  std::vector<Ticket> wanted = wanted_tickets(db, now, upkeep_at);
  bool changed = false;
  for (const Ticket& ticket : all_tickets(db)) {
    if (ticket.claimed_at && std::chrono::abs(now - *ticket.claimed_at) < kTimeToDeliver) continue;
    const auto slot =
        std::find_if(wanted.begin(), wanted.end(), [&](const Ticket& each) { return same_slot(each, ticket, now); });
    if (ticket.claimed_at || slot == wanted.end()) {
      drop_ticket(db, ticket.ticket);
      changed = true;
    } else {
      wanted.erase(slot);
      changed |= ticket.job.empty() || ticket.fire_at < now;
    }
  }
  // No job is set in the past: the host withholds the result of one that seems hours late.
  for (const Ticket& slot : wanted) {
    db.run("INSERT OR IGNORE INTO tickets (ticket, person, fire_at, route) VALUES (?, ?, ?, ?)",
           random.hex(kTicketDigits), slot.person_id, std::max(slot.fire_at, now), slot.route);
  }
  return changed || !wanted.empty();
}

JobChanges compare_jobs(store::Database& db, Instant now, const std::vector<HostJob>& jobs) {
  JobChanges changes;
  const std::vector<Ticket> tickets = all_tickets(db);
  for (const HostJob& job : jobs) {
    const bool wanted =
        std::any_of(tickets.begin(), tickets.end(), [&](const Ticket& ticket) { return ticket.ticket == job.key; });
    if (!job.running && (!wanted || !job.enabled)) changes.remove.push_back(job.id);
  }
  for (const Ticket& ticket : tickets) {
    const auto job =
        std::find_if(jobs.begin(), jobs.end(), [&](const HostJob& each) { return each.key == ticket.ticket; });
    if (job != jobs.end() && (job->enabled || job->running)) {
      mark_added(db, ticket.ticket, job->id);
    } else if (ticket.claimed_at) {
      continue;
    } else if (!ticket.job.empty() && ticket.fire_at <= now) {
      changes.unclaimed.push_back(ticket);
    } else {
      changes.add.push_back({ticket.ticket, ticket.fire_at,
                             say(Language::en, "prompt.ticket", {{"ticket", ticket.ticket}}), ticket.person_id,
                             ticket.route});
    }
  }
  return changes;
}

}  // namespace kith::outreach
