#include "core/app/reading/schedule.h"

namespace kith::reading {
namespace {

constexpr size_t kUsageDaysKept = 31;
/// A day's first readings follow each conversation. Later ones are spaced out, so that they last until the evening.
constexpr int kUnspacedReadings = 4;
constexpr Hours kLaterReadingsApart{3};
/// Routine readings stop here, which leaves room for the urgent ones within twelve a day.
constexpr int kMostRoutineReadings = 8;
constexpr int kMostReadingsBeforeMessages = 10;
constexpr std::array<Minutes, 5> kWaitAfterFailure{2min, 10min, 1h, 4h, 12h};

struct Attempts {
  std::vector<DayUsage> days;
  std::optional<Instant> last_at;
  /// No attempt may begin before this time, because one is under way or the wait after a failure has not ended.
  std::optional<Instant> busy_until;
  int failures = 0;
};
KITH_JSON(Attempts, days, last_at, busy_until, failures)
constexpr store::Document<Attempts> kAttempts{"reading.attempts"};

DayUsage& day_entry(Attempts& attempts, LocalDay today) {
  if (attempts.days.empty() || attempts.days.back().day != today) attempts.days.push_back({today});
  if (attempts.days.size() > kUsageDaysKept) attempts.days.erase(attempts.days.begin());
  return attempts.days.back();
}

}  // namespace

std::vector<DayUsage> usage_by_day(const PersonContext& person) { return person.load(kAttempts).days; }

DayUsage usage_today(const PersonContext& person) {
  Attempts attempts = person.load(kAttempts);
  return day_entry(attempts, person.today());
}

Instant earliest_reading(const PersonContext& person, const Options& options, Urgency urgency) {
  Attempts attempts = person.load(kAttempts);
  // An attempt that seems to lie in the future was made while the clock was wrong.
  if (attempts.last_at > person.now) attempts.last_at = attempts.busy_until = std::nullopt;
  const int used = day_entry(attempts, person.today()).readings;
  const int share = urgency == Urgency::routine ? kMostRoutineReadings
                    : urgency == Urgency::soon  ? kMostReadingsBeforeMessages
                                                : options.daily_limit;
  Instant earliest = std::max(person.now, attempts.busy_until.value_or(person.now));
  if (used >= std::min(share, options.daily_limit))
    return std::max(earliest, person.zone().instant(person.today() + Days(1)));
  if (urgency == Urgency::routine && used >= kUnspacedReadings && attempts.last_at)
    earliest = std::max(earliest, *attempts.last_at + kLaterReadingsApart);
  return earliest;
}

void begin_attempt(PersonContext& person, size_t prompt_tokens) {
  Attempts attempts = person.load(kAttempts);
  DayUsage& today = day_entry(attempts, person.today());
  ++today.readings;
  today.tokens += prompt_tokens;
  attempts.last_at = person.now;
  attempts.busy_until = person.now + kReadingTimeout + 30s;
  person.save(kAttempts, attempts);
  // If the process dies before the answer, the turns are looked at again once the attempt has timed out.
  cancel_look(person);
  plan_look(person, *attempts.busy_until);
}

void end_attempt(PersonContext& person, bool succeeded, size_t answer_tokens) {
  Attempts attempts = person.load(kAttempts);
  DayUsage& today = day_entry(attempts, person.today());
  today.tokens += answer_tokens;
  attempts.busy_until.reset();
  if (succeeded) {
    attempts.failures = 0;
  } else {
    ++today.failures;
    const size_t step = std::min<size_t>(attempts.failures++, kWaitAfterFailure.size() - 1);
    attempts.busy_until = person.now + kWaitAfterFailure.at(step);
  }
  person.save(kAttempts, attempts);
}

int failures_in_a_row(const PersonContext& person) { return person.load(kAttempts).failures; }

void plan_look(PersonContext& person, Instant at) {
  person.db.run("INSERT INTO readings_due VALUES (?1, ?2) ON CONFLICT DO UPDATE SET at = ?2 WHERE at > ?2", person.id,
                at);
}

void cancel_look(PersonContext& person) { person.db.run("DELETE FROM readings_due WHERE person = ?", person.id); }

std::optional<Instant> next_look(store::Database& db) { return db.value<Instant>("SELECT min(at) FROM readings_due"); }

Strings people_to_look_at(store::Database& db, Instant now) {
  return db.column<std::string>("SELECT person FROM readings_due WHERE at <= ?", now);
}

}  // namespace kith::reading
