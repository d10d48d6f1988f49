#include "core/engine/clock_jumps.h"
#include "core/engine/personal_data.h"
#include "core/engine/recovery.h"
#include "core/engine/tools.h"
#include "core/engine/upkeep.h"
#include "core/outreach/dispatch.h"
#include "core/outreach/tickets.h"
#include "core/store/schema.h"

namespace kith {
namespace {

/// Dealing with unclaimed tickets changes the plan, which takes one more pass.
constexpr int kMostPasses = 3;

void handle_unclaimed(Engine& engine, const outreach::Ticket& ticket) {
  engine.host().log(LogLevel::warning, "a job ended without reaching Kith; run `openclaw kith doctor`");
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    outreach::drop_ticket(db, ticket.ticket);
    store::save_document(db, "", "unclaimed_at", now);
  });
  if (ticket.person.empty()) return run_upkeep(engine);
  engine.visit(ticket.person, [](Visit& visit) { outreach::postpone_unclaimed(visit.scene); });
}

/// Returns whether another pass is needed.
Result<bool> reconcile_pass(Engine& engine, bool force, Json& report) {
  bool changed = false;
  engine.transact([&](store::Database& db, Instant now, Random& random) {
    changed = outreach::plan_tickets(db, now, next_upkeep(engine.parts(), db), random);
    changed |= !store::load_document(db, "", "jobs_in_doubt").is_null();
    if (changed) store::save_document(db, "", "jobs_in_doubt", nullptr);
  });
  if (!changed && !force) return false;
  Host& host = engine.host();
  const auto jobs = host.list_jobs();
  if (!jobs) return tl::unexpected(jobs.error());
  outreach::JobChanges changes;
  engine.transact(
      [&](store::Database& db, Instant now, Random& /*random*/) { changes = outreach::compare_jobs(db, now, *jobs); });
  Result<bool> outcome = !changes.unclaimed.empty();
  for (const auto& id : changes.remove) {
    if (host.remove_job(id)) report["removed"] = report["removed"].get<int>() + 1;
  }
  for (const JobRequest& job : changes.add) {
    const auto id = host.add_job(job);
    if (!id) {
      outcome = tl::unexpected(id.error());
      continue;
    }
    engine.transact(
        [&](store::Database& db, Instant /*now*/, Random& /*random*/) { outreach::mark_added(db, job.key, *id); });
    report["added"] = report["added"].get<int>() + 1;
  }
  for (const auto& ticket : changes.unclaimed) handle_unclaimed(engine, ticket);
  return outcome;
}

Result<> reconcile_fully(Engine& engine, bool force, Json& report) {
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const auto again = reconcile_pass(engine, force, report);
    if (!again) return tl::unexpected(again.error());
    if (!*again) break;
  }
  return {};
}

}  // namespace

Result<Json> reconcile_tool(const Call& call) {
  Engine& engine = call.engine;
  if (!engine.host().has_scheduler()) return fail(Code::host, "this host has no scheduler");
  Json report{{"added", 0}, {"removed", 0}};
  if (engine.reconcilers++ > 0) return report;
  try {
    const bool force = call.args.value("force", false);
    if (force) resume_forgetting(engine);
    mend_clock_jump(engine);
    require(reconcile_fully(engine, force, report));
    // Others asked meanwhile, and what they changed may have been missed.
    for (int round = 0, only_us = 1; !engine.reconcilers.compare_exchange_strong(only_us, 0); only_us = 1) {
      if (++round > kMostPasses) {
        // A host that asks from inside every callback would never let this end, so the rest is left to the next call.
        engine.transact([](store::Database& db, Instant /*now*/, Random& /*random*/) {
          store::save_document(db, "", "jobs_in_doubt", true);
        });
        engine.reconcilers = 0;
        break;
      }
      engine.reconcilers = 1;
      require(reconcile_fully(engine, true, report));
    }
  } catch (...) {
    engine.reconcilers = 0;
    throw;
  }
  // The host reconciles after whatever it has had Kith do, and never on the way to a reply.
  keep_snapshot(engine);
  return report;
}

}  // namespace kith
