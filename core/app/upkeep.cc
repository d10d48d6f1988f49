#include "core/app/upkeep.h"

#include "core/base/attempt.h"

namespace kith {
namespace {

/// The wait after a failure. Work that failed is still due, and would otherwise be tried again without a pause.
constexpr Minutes kAfterFailure{30};

}  // namespace

std::optional<Instant> next_upkeep(const Registry& registry, store::Database& db) {
  const auto failures = store::load(db, store::kWholeAgent, kUpkeepFailures);
  std::optional<Instant> next;
  for (const auto& [work_name, work] : registry.background_work) {
    auto at = work->next_due(db);
    if (!at) continue;
    if (const auto failed = failures.find(work_name); failed != failures.end())
      at = std::max(*at, failed->second + kAfterFailure);
    if (!next || at < next) next = at;
  }
  return next;
}

void run_upkeep(Runtime& runtime) {
  for (const auto& work : runtime.registry().background_work) {
    const auto done = attempt([&] { work.second->run(runtime); });
    if (done) continue;
    runtime.log().failed(work.first, done.error());
    runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
      auto failures = store::load(db, store::kWholeAgent, kUpkeepFailures);
      failures[work.first] = now;
      store::save(db, store::kWholeAgent, kUpkeepFailures, failures);
    });
  }
}

}  // namespace kith
