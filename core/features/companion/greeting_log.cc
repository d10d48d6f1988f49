#include "core/features/companion/greeting_log.h"

#include "core/outreach/guard.h"

namespace kith::companion {
namespace {

constexpr Days kEventKeptFor{3};
constexpr size_t kEventsKept = 10;

}  // namespace

GreetingLog current_log(Transaction& tx) {
  const PersonContext& person = tx.person;
  GreetingLog log = person.load(kGreetingLog);
  const std::vector<KnownEvent> before = log.events;
  std::erase_if(log.events,
                [&](const KnownEvent& each) { return each.at > person.now || each.at < person.now - kEventKeptFor; });
  for (const auto& source : tx.registry.upcoming_events) {
    for (const UpcomingEvent& event : source(tx)) {
      std::erase_if(log.events, [&](const KnownEvent& each) { return each.id == event.id; });
      if (log.events.size() >= kEventsKept) continue;
      const bool wished = std::any_of(before.begin(), before.end(), [&](const KnownEvent& each) {
        return each.id == event.id && each.at == event.at && each.wished_luck;
      });
      log.events.push_back({event.id, outreach::defuse(event.name, person.settings.forbidden_emoji), event.at,
                            event.has_clock_time, wished});
    }
  }
  return log;
}

}  // namespace kith::companion
