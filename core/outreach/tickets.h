#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/host.h"
#include "core/base/random.h"
#include "core/store/database.h"

// The plan of jobs that the host should have. A job carries only a ticket; all else is decided when it fires.
namespace kith::outreach {

/// However much is planned, the host holds at most this many waiting jobs for messages, and one for upkeep.
inline constexpr size_t kJobsAhead = 8;
/// Removing a job cancels its run, so a claimed one is left this long to deliver.
inline constexpr Minutes kTimeToDeliver{15};

struct Ticket {
  std::string ticket;
  /// Empty for upkeep.
  std::string person_id;
  Instant fire_at;
  Json route;
  std::string job;
  std::optional<Instant> claimed_at;
};

std::optional<Ticket> find_ticket(store::Database& db, std::string_view ticket);
std::optional<Ticket> ticket_of_job(store::Database& db, std::string_view job);
std::optional<Ticket> upkeep_ticket(store::Database& db);
int count_unclaimed(store::Database& db, Instant due_before);
void mark_claimed(store::Database& db, std::string_view ticket, Instant now);
void mark_added(store::Database& db, std::string_view ticket, std::string_view job);
void drop_ticket(store::Database& db, std::string_view ticket);

/// Brings the tickets into line with the proposals. Returns whether the host's jobs have to be checked.
bool plan_tickets(store::Database& db, Instant now, std::optional<Instant> upkeep_at, Random& random);

struct JobChanges {
  std::vector<JobRequest> add;
  std::vector<std::string> remove;
  /// The tickets whose time has come and whose job has gone, although the host never called Kith for them.
  std::vector<Ticket> unclaimed;
};

/// What has to change in the host, given Kith's jobs there.
JobChanges compare_jobs(store::Database& db, Instant now, const std::vector<HostJob>& jobs);

}  // namespace kith::outreach
