#include "core/features/companion/day_plan.h"

#include "core/person/boundaries.h"

namespace kith::companion {
namespace {

constexpr std::array<Minutes, 4> kUsualTimes{8h, 12h, 18h + 30min, 22h};
/// The waking time that the usual times assume.
constexpr Minutes kUsualWaking = 7h;
/// A day is planned this far ahead, which falls after the previous day's last greeting and before this day's first.
constexpr Minutes kPlanningLead = 3h;
constexpr Minutes kRandomFrom = 9h;
constexpr Minutes kRandomUntil = 22h;
constexpr Minutes kClearOfOthers = 1h;
constexpr Minutes kFreshFor = 90min;
constexpr int kTriesForARandomTime = 30;
constexpr Minutes kGoodNightLead{35};
/// Whoever goes to bed later than this gets the good-night by their bedtime, and not at the usual hour.
constexpr Minutes kLateBedtime = 23h + 30min;

/// How much later than usual this user's day runs.
Minutes lateness(const Settings& settings) {
  if (!settings.wakes && !settings.sleeps) return 0min;
  const Minutes wakes = settings.sleep().end;
  return wakes >= kUsualTimes[0] - 15min ? wakes - kUsualWaking : 0min;
}

Minutes day_start(const Settings& settings) { return kUsualWaking + lateness(settings) - kPlanningLead; }

/// The evening greeting leans toward the hour at which the user likes to talk.
Minutes peak_shift(const Companion& companion, Minutes evening) {
  const Trait peak = companion.trait(Dimension::peak_hour);
  const Minutes gap = Hours(std::stoi(peak.value)) + 30min - evening;
  if (peak.confidence == Confidence::low || std::chrono::abs(gap) > 2h) return 0min;
  const Minutes most = peak.confidence == Confidence::high ? 60min : 10min;
  return std::clamp(gap, -most, most);
}

bool is_meal(Greeting type) { return type == Greeting::lunch || type == Greeting::dinner; }

/// The greetings in order of priority, for a day that has no room for all. Morning and evening come first, and the
/// others take turns.
std::vector<Greeting> by_priority(LocalDay day) {
  std::vector<Greeting> order{Greeting::morning, Greeting::evening, Greeting::lunch, Greeting::dinner,
                              Greeting::random};
  std::rotate(order.begin() + 2, order.begin() + 2 + day.time_since_epoch().count() % 3, order.end());
  return order;
}

bool is_crowded(const std::vector<Planned>& plan, Instant at) {
  return std::any_of(plan.begin(), plan.end(),
                     [&](const Planned& other) { return std::chrono::abs(at - other.at) < kClearOfOthers; });
}

void add_random(const Companion& companion, LocalDay day, size_t limit, Random& random, std::vector<Planned>& plan) {
  const PersonContext& person = companion.person;
  const Minutes late = lateness(person.settings);
  const int wanted = random.between(1, kMostRandomADay);
  std::optional<Instant> first;
  for (int tries = 0, number = 0; tries < kTriesForARandomTime && number < wanted && plan.size() < limit; ++tries) {
    const Instant at =
        person.zone().instant(day + late + Minutes(random.between(kRandomFrom.count(), kRandomUntil.count() - 1)));
    const Seconds gap = first ? std::chrono::abs(at - *first) : kLeastRandomGap;
    if (is_crowded(plan, at) || gap < kLeastRandomGap || gap > kMostRandomGap || person.settings.is_night(at)) continue;
    // If the greeting is delayed, it must still keep its distance from the other random one, and stay within its hours.
    const Instant latest = std::min(at + kFreshFor, person.zone().instant(day + late + kRandomUntil));
    plan.push_back({Greeting::random, number++, at, latest});
    if (first) {
      Planned& earlier = at < *first ? plan.back() : plan[plan.size() - 2];
      earlier.stale_at = std::min(earlier.stale_at, std::max(at, *first) - kLeastRandomGap);
    }
    first = at;
  }
}

}  // namespace

LocalDay waking_day(const PersonContext& person) {
  return std::chrono::floor<Days>(person.zone().local(person.now) - day_start(person.settings));
}

Instant next_planning(const PersonContext& person) {
  return std::max(person.now + 1min, person.zone().instant(waking_day(person) + Days(1) + day_start(person.settings)));
}

Minutes usual_time(const Companion& companion, Greeting type) {
  const Settings& settings = companion.person.settings;
  const Minutes start = day_start(settings);
  const auto within_day = [&](Minutes clock) { return clock < start ? clock + 24h : clock; };
  if (const auto own = companion.timings.at(static_cast<size_t>(type)).time) return within_day(*own);
  const Minutes unshifted = kUsualTimes.at(static_cast<size_t>(type));
  // Mealtimes follow the clock, whenever the user gets up.
  if (is_meal(type)) return within_day(unshifted);
  const Minutes usual = unshifted + lateness(settings);
  if (type == Greeting::morning) return usual;
  Minutes evening = usual + peak_shift(companion, usual);
  if (settings.sleeps) {
    const Minutes bedtime = within_day(*settings.sleeps);
    evening = bedtime > kLateBedtime ? bedtime - kGoodNightLead : std::min(evening, bedtime - 30min);
  }
  return settings.quiet.holds(evening % 24h) ? within_day(settings.quiet.start) - 30min : evening;
}

std::vector<Planned> plan_day(const Companion& companion) {
  const PersonContext& person = companion.person;
  const LocalDay day = waking_day(person);
  const auto limit = static_cast<size_t>(companion.daily_limit());
  std::vector<Planned> plan;
  for (const Greeting type : by_priority(day)) {
    if (!has(companion.greetings, type) || is_unwanted_kind(person, name(type)) || plan.size() == limit) continue;
    Random random(hash_of(name(type) + format_day(day), companion.seed));
    if (type == Greeting::random) {
      add_random(companion, day, limit, random, plan);
      continue;
    }
    const auto jitter = static_cast<int>(companion.timings.at(static_cast<size_t>(type)).jitter.count());
    const Instant usual = person.zone().instant(day + usual_time(companion, type));
    Instant at = usual + Minutes(random.between(-jitter, jitter));
    // The random shift must not move a greeting out of the waking hours, since it would then be dropped.
    if (person.settings.is_night(at))
      at = person.settings.is_night(usual) ? usual - Minutes(random.between(1, 30)) : usual;
    const bool usual_meal = is_meal(type) && !companion.timings.at(static_cast<size_t>(type)).time;
    if (!person.settings.is_night(at) && !(usual_meal && is_crowded(plan, at)))
      plan.push_back({type, 0, at, at + kFreshFor});
  }
  return plan;
}

}  // namespace kith::companion
