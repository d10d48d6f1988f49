#include "core/app/services.h"
#include "core/outreach/tickets.h"

namespace kith {
namespace {

Result<Json> withdraw_jobs_tool(const ToolCall& call, NoArguments /*none*/) {
  Host& host = call.runtime.host();
  if (!host.has_scheduler()) return fail(Code::host, "this host has no scheduler");
  auto jobs = require(host.list_jobs());
  // Removing a running job would cancel its delivery.
  std::erase_if(jobs, [](const HostJob& job) { return job.running; });
  // The tickets are deleted first, or the next reconciliation would treat their jobs as lost. The planned messages
  // stay.
  call.runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    for (const HostJob& job : jobs) outreach::drop_ticket(db, job.key);
  });
  int removed = 0;
  for (const HostJob& job : jobs) removed += host.remove_job(job.id) ? 1 : 0;
  return Json{{"removed", removed}};
}

}  // namespace

void register_withdrawal(Runtime& runtime) {
  runtime.registry().add_tool<NoArguments>("withdraw_jobs", withdraw_jobs_tool);
}

}  // namespace kith
