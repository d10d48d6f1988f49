#include "core/features/followup/events.h"

#include "core/features/followup/ledger.h"

namespace kith::followup {
namespace {

constexpr size_t kEventsWeighed = 40;

std::vector<UpcomingEvent> events_ahead(Transaction& tx) {
  std::vector<UpcomingEvent> ahead;
  for (const Item& item : ledger_of(tx).recent(kEventsWeighed)) {
    if (item.kind != Kind::sensitive_event || item.guess || !(item.event_at > tx.person.now)) continue;
    ahead.push_back({item.public_id(), item.event_name.empty() ? item.matter : item.event_name, *item.event_at,
                     item.precision == Precision::exact});
  }
  std::sort(ahead.begin(), ahead.end(), [](const UpcomingEvent& a, const UpcomingEvent& b) { return a.at < b.at; });
  return ahead;
}

}  // namespace

void register_events(Registry& registry) { registry.upcoming_events.emplace_back(events_ahead); }

}  // namespace kith::followup
