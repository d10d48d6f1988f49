#include <atomic>
#include <tuple>

#include "core/app/clock_jumps.h"
#include "core/app/personal_data.h"
#include "core/app/recovery.h"
#include "core/app/services.h"
#include "core/app/upkeep.h"
#include "core/app/wake_up.h"
#include "core/outreach/dispatch.h"
#include "core/outreach/tickets.h"

namespace kith {
namespace {

struct ReconcileArguments {
  /// Look at the host's jobs even if the plan has not changed.
  bool force = false;
};
KITH_JSON(ReconcileArguments, force)

struct JobCounts {
  int added = 0;
  int removed = 0;
};
KITH_JSON(JobCounts, added, removed)

/// Dealing with unclaimed tickets changes the plan, which takes one more pass.
constexpr int kMostPasses = 3;

void handle_unclaimed(Runtime& runtime, const outreach::Ticket& ticket) {
  runtime.log().warning("a job ended without reaching Kith; run `openclaw kith doctor`");
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    outreach::drop_ticket(db, ticket.ticket);
    store::save(db, store::kWholeAgent, kLastUnclaimedJob, now);
  });
  if (ticket.person_id.empty()) return run_upkeep(runtime);
  runtime.transact(ticket.person_id, [](Transaction& tx) { outreach::postpone_unclaimed(tx.person); });
}

/// Returns whether another pass is needed.
Result<bool> reconcile_pass(Runtime& runtime, bool force, JobCounts& report) {
  bool changed = false;
  runtime.with_database([&](store::Database& db, Instant now, Random& random) {
    changed = outreach::plan_tickets(db, now, next_upkeep(runtime.registry(), db), random);
    changed |= store::load(db, store::kWholeAgent, kJobsNeedChecking);
    if (changed) store::erase(db, store::kWholeAgent, kJobsNeedChecking);
  });
  if (!changed && !force) return false;
  Host& host = runtime.host();
  const auto jobs = host.list_jobs();
  if (!jobs) return tl::unexpected(jobs.error());
  outreach::JobChanges changes;
  runtime.with_database(
      [&](store::Database& db, Instant now, Random& /*random*/) { changes = outreach::compare_jobs(db, now, *jobs); });
  Result<bool> outcome = !changes.unclaimed.empty();
  for (const auto& id : changes.remove) {
    if (host.remove_job(id)) ++report.removed;
  }
  for (const JobRequest& job : changes.add) {
    const auto id = host.add_job(job);
    if (!id) {
      outcome = tl::unexpected(id.error());
      continue;
    }
    runtime.with_database(
        [&](store::Database& db, Instant /*now*/, Random& /*random*/) { outreach::mark_added(db, job.key, *id); });
    ++report.added;
  }
  for (const auto& ticket : changes.unclaimed) handle_unclaimed(runtime, ticket);
  return outcome;
}

Result<> reconcile_fully(Runtime& runtime, bool force, JobCounts& report) {
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const auto again = reconcile_pass(runtime, force, report);
    if (!again) return tl::unexpected(again.error());
    if (!*again) break;
  }
  return {};
}

void leave_to_next_call(Runtime& runtime) {
  runtime.with_database([](store::Database& db, Instant /*now*/, Random& /*random*/) {
    store::save(db, store::kWholeAgent, kJobsNeedChecking, true);
  });
}

/// `reconcilers` counts the callers who want the jobs reconciled. The first caller does the work for all of them.
Result<Json> reconcile(Runtime& runtime, std::atomic<int>& reconcilers, bool force) {
  if (!runtime.host().has_scheduler()) return fail(Code::host, "this host has no scheduler");
  JobCounts report;
  if (reconcilers++ > 0) return Json(report);
  try {
    if (force) resume_forgetting(runtime);
    mend_clock_jump(runtime);
    require(reconcile_fully(runtime, force, report));
    // Others asked meanwhile, and what they changed may have been missed.
    for (int round = 0, only_us = 1; !reconcilers.compare_exchange_strong(only_us, 0); only_us = 1) {
      if (++round > kMostPasses) {
        // A host that asks from inside every callback would never let this end.
        leave_to_next_call(runtime);
        reconcilers = 0;
        break;
      }
      reconcilers = 1;
      require(reconcile_fully(runtime, true, report));
    }
  } catch (...) {
    reconcilers = 0;
    // The store may be what failed, and then the first error is the one to report.
    std::ignore = attempt([&] { leave_to_next_call(runtime); });
    throw;
  }
  // A snapshot is taken here because the host reconciles after all other work, and never while a reply is waiting.
  keep_snapshot(runtime);
  return Json(report);
}

}  // namespace

void register_reconciler(Runtime& runtime) {
  runtime.registry().add_tool<ReconcileArguments>(
      "reconcile",
      [reconcilers = std::make_shared<std::atomic<int>>(0)](const ToolCall& call, const ReconcileArguments& args) {
        return with_wake_up(call.runtime, [&] { return reconcile(call.runtime, *reconcilers, args.force); });
      });
}

}  // namespace kith
