#pragma once

#include "core/person/person_context.h"

// When the model reads, and how much of it a day may use.
namespace kith::reading {

/// The operator's limit, from `manifest/config/reading.json`.
struct Options {
  int daily_limit = 20;
};
KITH_JSON(Options, daily_limit)

/// Why a reading is wanted. The more that depends on it, the more of the day's limit it may use.
enum class Urgency {
  /// The conversation has gone quiet, or has grown long.
  routine,
  /// A check-in or a greeting is about to go, or the host is about to reset or compact the session.
  soon,
  /// A request is still open, or there may be risk.
  now,
};

/// What the readings of one day cost. Tokens are estimated from the length of the prompt and of the answer.
struct DayUsage {
  LocalDay day;
  int readings = 0;
  int failures = 0;
  size_t tokens = 0;
};
KITH_JSON(DayUsage, day, readings, failures, tokens)

/// The days on which the model read, oldest first. A month is kept.
std::vector<DayUsage> usage_by_day(const PersonContext& person);
DayUsage usage_today(const PersonContext& person);

/// The earliest time at which a reading of this urgency may begin.
Instant earliest_reading(const PersonContext& person, const Options& options, Urgency urgency);

/// Records that a reading is under way, so that no second one begins beside it, and counts it against the day.
void begin_attempt(PersonContext& person, size_t prompt_tokens);
/// After a failure the next attempt waits, for longer each time.
void end_attempt(PersonContext& person, bool succeeded, size_t answer_tokens);
/// How many attempts have failed since the last one that succeeded.
int failures_in_a_row(const PersonContext& person);

/// Plans a check of the person's unread turns for `at`, unless one is already planned for sooner.
void plan_look(PersonContext& person, Instant at);
void cancel_look(PersonContext& person);
std::optional<Instant> next_look(store::Database& db);
Strings people_to_look_at(store::Database& db, Instant now);

inline constexpr Minutes kQuietBeforeReading{10};
inline constexpr int kTurnsBeforeReading = 20;
inline constexpr Seconds kReadingTimeout{120};

}  // namespace kith::reading
