#pragma once

#include <string>
#include <vector>

#include "core/features/companion/state.h"

namespace kith::companion {

inline constexpr Minutes kLeastRandomGap = 3h;
inline constexpr Minutes kMostRandomGap = 8h;
inline constexpr size_t kMostRandomADay = 2;

struct Planned {
  Greeting type;
  /// Tells a day's two random greetings apart.
  int number = 0;
  Instant at;
  Instant stale_at;
};

/// The user's present waking day: a night owl's runs past midnight.
LocalDay waking_day(const PersonContext& person);
/// When the next day is planned.
Instant next_planning(const PersonContext& person);
/// The usual time of a fixed greeting, in minutes after the midnight that starts the waking day.
Minutes usual_time(const Companion& companion, Greeting type);

/// All of the waking day's greetings, those already past too, within its limit. Asking again gives the same times.
std::vector<Planned> plan_day(const Companion& companion);

}  // namespace kith::companion
