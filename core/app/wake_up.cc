#include "core/app/wake_up.h"

#include "core/language/wording.h"

namespace kith {
namespace {

constexpr Minutes kWakeAfter{5};
/// A wake-up job has a ticket that is in no database. The ticket is this key followed by the job's time.
constexpr std::string_view kWakeUpKey = "0000000000";

void ask_to_be_woken(Runtime& runtime) {
  std::optional<Instant> at;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    at = db.value<Instant>("SELECT min(fire_at) FROM proposals JOIN routes USING (person) WHERE consented");
    if (at) at = std::max(*at, now + kWakeAfter);
  });
  if (!at) return;
  const auto jobs = runtime.host().list_jobs();
  const auto waiting = [](const HostJob& job) {
    return job.key.starts_with(kWakeUpKey) && job.enabled && !job.running;
  };
  if (!jobs || std::any_of(jobs->begin(), jobs->end(), waiting)) return;
  const auto minutes = std::chrono::floor<Minutes>(at->time_since_epoch()).count();
  const std::string key = std::string(kWakeUpKey) + padded(static_cast<int>(minutes), kWakeUpKey.size());
  if (!runtime.host().add_job({key, *at, say(Language::en, "prompt.ticket", {{"ticket", key}}), "", Json()}))
    runtime.log().warning("a message is waiting for the disk, and goes when Kith is next used");
}

}  // namespace

Result<Json> with_wake_up(Runtime& runtime, const std::function<Result<Json>()>& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    if (failure.code() == Code::storage && runtime.host().has_scheduler()) ask_to_be_woken(runtime);
    throw;
  }
}

}  // namespace kith
