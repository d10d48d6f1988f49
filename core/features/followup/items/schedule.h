#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"

// What an item stores about a repeat, nagging and the lead times of an appointment.
namespace kith::followup {

/// A series of occurrences, in local time.
struct Repeat {
  /// An RFC 5545 rule without `RRULE:`. `RSCALE=CHINESE` makes it lunar, and `X-WORKDAYS=CN` or `TW` keeps only
  /// the official workdays of mainland China or Taiwan.
  std::string rule;
  /// No occurrence lies before this time. The rule's interval and count run from the first occurrence.
  LocalTime start;
  /// The clock times of each day that the rule names. If there are none, it is the clock time of `start`.
  std::vector<Minutes> times;
  /// The zone that the clock times are tied to. If it is empty, they follow the person.
  std::string zone;

  bool operator==(const Repeat&) const = default;
};
KITH_JSON(Repeat, rule, start, times, zone)

/// Reminding again until the user says that it is done.
struct Nag {
  Minutes every{30};
  /// Whether it goes on through the user's night.
  bool overnight = false;

  bool operator==(const Nag&) const = default;
};
KITH_JSON(Nag, every, overnight)

/// How long before an appointment a reminder comes. Whole days keep the clock time across a change of clocks.
struct Lead {
  /// Zero is a reminder at the time of the appointment itself.
  Minutes before{0};
  /// With this, `before` counts whole days, and the reminder comes at this clock time: "the evening before".
  std::optional<Minutes> clock;

  bool operator==(const Lead&) const = default;
};
KITH_JSON(Lead, before, clock)

enum class Outcome { unanswered, done, skipped, missed };
constexpr auto names_of(Outcome /*unused*/) { return names("unanswered", "done", "skipped", "missed"); }

/// What became of one occurrence of a series. `missed` means that no reminder could be sent for it.
struct Occurrence {
  Instant at;
  Outcome outcome = Outcome::unanswered;
  std::optional<Instant> done_at;
};
KITH_JSON(Occurrence, at, outcome, done_at)

/// One occurrence of a series that comes at another time.
struct MovedOccurrence {
  Instant from, to;
};
KITH_JSON(MovedOccurrence, from, to)

struct EndedPause {
  Instant from, until;
};
KITH_JSON(EndedPause, from, until)

/// A plain reminder that comes once leaves all of this empty.
struct Schedule {
  std::optional<Repeat> repeat;
  std::optional<Nag> nag;
  /// A plan with lead times is an appointment. Unless it repeats, its own time is the item's `event_at`.
  std::vector<Lead> leads;
  /// Only the day of the appointment is known.
  bool whole_day = false;

  /// A pause with no end lasts until the user resumes the plan.
  std::optional<Instant> paused_from, paused_until;
  /// The latest pauses that are over, the oldest first. They count again if the clock turns out to have run ahead.
  std::vector<EndedPause> ended_pauses;
  std::vector<MovedOccurrence> moved;
  /// The latest occurrences that were sent, done, skipped or missed, the oldest first.
  std::vector<Occurrence> record;

  /// Every reminder of the series or appointment up to this time has been dealt with.
  Instant covered_until;
  /// The next nag, or the time to which the last reminder was snoozed.
  std::optional<Instant> again_at;
  /// How many nags have followed the last reminder.
  int nags_sent = 0;
};
KITH_JSON(Schedule, repeat, nag, leads, whole_day, paused_from, paused_until, moved, record, covered_until, again_at,
          nags_sent, ended_pauses)

}  // namespace kith::followup
