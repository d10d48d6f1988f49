#include "core/features/followup/plans/timetable.h"

#include <algorithm>
#include <utility>

#include "core/features/followup/plans/recurrence.h"

namespace kith::followup {
namespace {

constexpr size_t kOccurrencesRecorded = 60;
/// This many ended pauses and past moves are kept, in case the clock turns out to have run ahead.
constexpr size_t kPastChangesKept = 8;
constexpr size_t kMostMissedCounted = 200;
constexpr int kMostNags = 20;
/// Someone who asked for a reminder in their night is awake for it, so this many nags follow before nagging pauses.
constexpr int kNagsAtNight = 3;
constexpr Days kFinishedPlanStays{3};
/// "Done" means the coming occurrence once no more than this part of the wait for it is left.
constexpr int kEarlyFraction = 4;

bool is_settled(const Occurrence& occurrence) {
  return occurrence.outcome == Outcome::done || occurrence.outcome == Outcome::skipped;
}

bool is_left_out(const Schedule& schedule, Instant at) {
  if (schedule.paused_from && at >= *schedule.paused_from && at < schedule.paused_until.value_or(Instant::max()))
    return true;
  return std::any_of(schedule.record.begin(), schedule.record.end(),
                     [&](const Occurrence& each) { return each.at == at && is_settled(each); });
}

PlannedReminder reminder_for_lead(const Zone& zone, Instant occurrence, const Lead& lead) {
  const Days days = std::chrono::floor<Days>(lead.before);
  if (lead.clock) return {zone.instant(zone.day(occurrence) - days + *lead.clock), occurrence};
  if (days != lead.before || days == Days(0)) return {occurrence - lead.before, occurrence};
  return {zone.instant(zone.local(occurrence) - days), occurrence, true};
}

/// Whether a nag may come at night, where `earlier` and `later` are two times in the run of reminders that it belongs
/// to.
bool nags_at_night(const Settings& settings, const Schedule& schedule, Instant earlier, Instant later) {
  return schedule.nag->overnight ||
         (schedule.nags_sent < kNagsAtNight && settings.is_night(earlier) && settings.is_night(later));
}

/// The nag that follows a reminder which goes now. One that was due in the evening and is late was not set for the
/// night.
Instant nag_after(const PersonContext& person, const Schedule& schedule, Instant due_at) {
  const Instant at = std::chrono::floor<Minutes>(person.now) + schedule.nag->every;
  if (nags_at_night(person.settings, schedule, due_at, person.now)) return at;
  return person.settings.next_waking(at).value_or(at);
}

void forget_oldest_moves(std::vector<MovedOccurrence>& moves, Instant over_by) {
  const auto is_over = [&](const MovedOccurrence& moved) { return std::max(moved.from, moved.to) < over_by; };
  for (auto over = std::count_if(moves.begin(), moves.end(), is_over); std::cmp_greater(over, kPastChangesKept); --over)
    moves.erase(std::find_if(moves.begin(), moves.end(), is_over));
}

/// A change of zone while the host was still trying to deliver has moved the occurrence that was due at `due_at`.
Instant present_time_of_sent(const Item& item, Instant due_at) {
  const Schedule& schedule = item.schedule;
  const auto& record = schedule.record;
  if (item.is_appointment() || schedule.nags_sent > 0 ||
      std::any_of(record.begin(), record.end(), [&](const Occurrence& each) { return each.at == due_at; }))
    return due_at;
  const auto sent = std::find_if(record.rbegin(), record.rend(),
                                 [&](const Occurrence& each) { return each.at <= schedule.covered_until; });
  return sent == record.rend() || is_settled(*sent) ? due_at : sent->at;
}

/// How far the clocks have been put forward in the two hours up to `at`.
Seconds skipped_before(const Zone& zone, Instant at) { return std::max(0s, zone.offset(at) - zone.offset(at - 2h)); }

/// The local times of the repeat that fall at `at`. One that the clocks skipped is earlier than the clock then showed.
std::vector<LocalTime> local_times_of(const Repeat& repeat, const Zone& zone, Instant at) {
  const LocalTime shown = zone.local(at);
  const LocalTime skipped = shown - skipped_before(zone, at);
  const auto occurs = [&](LocalTime time) { return has(occurrences_after(repeat, time - 1s, 1), time); };
  if (skipped == shown || zone.instant(skipped) != at || !occurs(skipped)) return {shown};
  return occurs(shown) ? std::vector{skipped, shown} : std::vector{skipped};
}

}  // namespace

Zone zone_of_plan(const PersonContext& person, const Item& item) {
  const auto& repeat = item.schedule.repeat;
  return repeat && !repeat->zone.empty() ? Zone::parse(repeat->zone).value_or(person.zone()) : person.zone();
}

std::vector<Instant> standing_occurrences(const PersonContext& person, const Item& item, Instant after, size_t limit) {
  const Schedule& schedule = item.schedule;
  std::vector<Instant> found;
  const auto keep = [&](Instant at) {
    if (at > after && !is_left_out(schedule, at)) found.push_back(at);
  };
  if (!schedule.repeat) {
    if (item.event_at) keep(*item.event_at);
    return found;
  }
  const Zone zone = zone_of_plan(person, item);
  const auto expand_after = [&](Instant from) {
    // A time that the clocks skip moves forward, so the search begins a little earlier than `from`.
    const Seconds gap = skipped_before(zone, from);
    const auto recorded = std::count_if(schedule.record.begin(), schedule.record.end(),
                                        [&](const Occurrence& each) { return each.at >= from - gap; });
    const size_t spare = schedule.moved.size() + static_cast<size_t>(recorded + gap / 5min * 2);
    for (const LocalTime local : occurrences_after(*schedule.repeat, zone.local(from) - gap, limit + spare + 1)) {
      const Instant at = zone.instant(local);
      const auto is_moved = [&](const MovedOccurrence& moved) { return moved.from == at; };
      if (std::none_of(schedule.moved.begin(), schedule.moved.end(), is_moved)) keep(at);
    }
  };
  expand_after(after);
  if (schedule.paused_until > after) expand_after(*schedule.paused_until - 1s);
  for (const MovedOccurrence& moved : schedule.moved) keep(moved.to);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  found.resize(std::min(found.size(), limit));
  return found;
}

std::vector<PlannedReminder> planned_reminders(const PersonContext& person, const Item& item, size_t limit) {
  const Zone zone = zone_of_plan(person, item);
  const Instant covered = item.schedule.covered_until;
  std::vector<PlannedReminder> reminders;
  for (const Lead& lead : item.is_appointment() ? item.schedule.leads : std::vector<Lead>(1)) {
    // A lead in days can be up to a day shorter than its length says.
    const Minutes margin = lead.clock || lead.before >= Days(1) ? Days(1) : Days(0);
    const size_t wanted = limit + (margin > 0min && item.repeats() ? 2 * item.schedule.repeat->times.size() : 0);
    for (const Instant at : standing_occurrences(person, item, covered + lead.before - margin, wanted)) {
      if (const auto reminder = reminder_for_lead(zone, at, lead); reminder.at > covered) reminders.push_back(reminder);
    }
  }
  std::stable_sort(reminders.begin(), reminders.end(),
                   [](const PlannedReminder& a, const PlannedReminder& b) { return a.at < b.at; });
  reminders.resize(std::min(reminders.size(), limit));
  return reminders;
}

std::vector<PlannedReminder> reminders_due(const PersonContext& person, const Item& item) {
  auto due = planned_reminders(person, item, 2);
  if (due.size() == 2 && due.back().at <= person.now) due = planned_reminders(person, item, kMostMissedCounted);
  std::erase_if(due, [&](const PlannedReminder& reminder) { return reminder.at > person.now; });
  return due;
}

void follow_timetable(const PersonContext& person, Item& item) {
  const Schedule& schedule = item.schedule;
  const auto next = planned_reminders(person, item, 1);
  item.due_at = schedule.again_at;
  if (!next.empty()) item.due_at = std::min(next.front().at, item.due_at.value_or(Instant::max()));
  item.stage = Stage::hook;
  item.closure.clear();
  item.review_at.reset();
  if (item.due_at) {
    item.status = Status::open;
  } else if (item.paused() && !schedule.paused_until) {
    item.status = Status::parked;
  } else {
    item.status = Status::sent;
    item.review_at = std::max(person.now, item.event_at.value_or(person.now)) + kFinishedPlanStays;
  }
}

void end_pause(Schedule& schedule, Instant at) {
  auto& ended = schedule.ended_pauses;
  at = std::min(at, schedule.paused_until.value_or(at));
  if (schedule.paused_from && *schedule.paused_from < at) ended.push_back({*schedule.paused_from, at});
  if (ended.size() > kPastChangesKept) ended.erase(ended.begin());
  schedule.paused_from = schedule.paused_until = std::nullopt;
}

void restore_pauses(const PersonContext& person, Item& item) {
  Schedule& schedule = item.schedule;
  for (auto& ended = schedule.ended_pauses; !ended.empty() && ended.back().until > person.now; ended.pop_back()) {
    const auto [from, until] = ended.back();
    if (!item.paused()) {
      schedule.paused_from = from;
      schedule.paused_until = until;
      continue;
    }
    // A plan has one pause at a time, so the occurrences of the earlier ones are skipped instead.
    for (const Instant at : standing_occurrences(person, item, std::max(from - 1s, person.now), kMostMissedCounted)) {
      if (at < until) record_outcome(item, {at, Outcome::skipped});
    }
  }
}

void record_outcome(Item& item, const Occurrence& occurrence) {
  auto& record = item.schedule.record;
  std::erase_if(record, [&](const Occurrence& each) { return each.at == occurrence.at; });
  record.insert(
      std::find_if(record.begin(), record.end(), [&](const Occurrence& each) { return each.at > occurrence.at; }),
      occurrence);
  // An entry that still lies ahead keeps a reminder from being sent, so it has to stay.
  while (record.size() > kOccurrencesRecorded && record.front().at <= item.schedule.covered_until)
    record.erase(record.begin());
}

std::optional<Occurrence> occurrence_meant(const PersonContext& person, const Item& item, Instant said_at) {
  std::vector<Occurrence> known = item.schedule.record;
  std::erase_if(known, [](const Occurrence& each) { return each.outcome == Outcome::skipped; });
  const auto ahead = standing_occurrences(person, item, item.schedule.covered_until, 2);
  for (const Instant at : ahead) known.push_back({at});
  std::optional<Occurrence> last;
  std::optional<Occurrence> next;
  for (const Occurrence& each : known) {
    if (each.at <= said_at && (!last || each.at > last->at)) last = each;
    if (each.at > said_at && (!next || each.at < next->at)) next = each;
  }
  if (!next) return last;
  // A lead time has already announced the coming occurrence.
  if (item.is_appointment() && item.sent_at && (!last || item.sent_at > last->at + 1h)) return next;
  const Seconds wait = next->at - said_at;
  const Seconds gap = last ? next->at - last->at : ahead.size() == 2 ? ahead[1] - ahead[0] : Days(1);
  const Zone& zone = person.zone();
  const bool first_today =
      zone.day(next->at) == zone.day(said_at) &&
      (!last || (is_settled(*last) && zone.day(last->at) != zone.day(said_at) && wait < said_at - last->at));
  return wait * kEarlyFraction <= gap || first_today ? next : last;
}

void begin_nagging(const PersonContext& person, Schedule& schedule) {
  if (schedule.nag) schedule.again_at = nag_after(person, schedule, person.now);
}

bool nag_may_wake(const PersonContext& person, const Item& item) {
  const Schedule& schedule = item.schedule;
  return schedule.nag && schedule.again_at &&
         nags_at_night(person.settings, schedule, *schedule.again_at - schedule.nag->every, *schedule.again_at);
}

void note_reminder_sent(const PersonContext& person, Item& item) {
  Schedule& schedule = item.schedule;
  const auto due = has_timetable(item) ? reminders_due(person, item) : std::vector<PlannedReminder>();
  schedule.nags_sent = due.empty() && schedule.again_at ? schedule.nags_sent + 1 : 0;
  schedule.covered_until = std::max(schedule.covered_until, person.now);
  for (const PlannedReminder& reminder : due) {
    const bool last = reminder.occurrence == due.back().occurrence;
    if (item.repeats()) record_outcome(item, {reminder.occurrence, last ? Outcome::unanswered : Outcome::missed});
  }
  forget_oldest_moves(schedule.moved, person.now - Days(1));
  if (schedule.paused_until && *schedule.paused_until <= person.now) end_pause(schedule, person.now);
  schedule.again_at.reset();
  if (!schedule.nag || schedule.nags_sent >= kMostNags) return;
  const Instant again = nag_after(person, schedule, item.due_at.value_or(person.now));
  if (!is_left_out(schedule, again)) schedule.again_at = again;
}

void note_reminder_unsent(const PersonContext& person, Item& item, Instant due_at) {
  Schedule& schedule = item.schedule;
  due_at = present_time_of_sent(item, due_at);
  schedule.covered_until = due_at - 1s;
  const auto next = planned_reminders(person, item, 1);
  const bool regular = !next.empty() && next.front().at == due_at;
  schedule.again_at = regular ? std::nullopt : std::optional(due_at);
  schedule.nags_sent = std::max(0, schedule.nags_sent - 1);
  follow_timetable(person, item);
}

void move_timetable_to_zone(const PersonContext& person, Item& item, const Zone& old, bool corrected) {
  Schedule& schedule = item.schedule;
  const auto keep_clock = [&](Instant& at) { at = person.zone().instant(old.local(at)); };
  if (schedule.repeat && schedule.repeat->zone.empty()) {
    // What was sent at 19:00 before a flight west must not come again at 19:00 after it.
    if (!corrected) keep_clock(schedule.covered_until);
    for (const Occurrence& each : std::exchange(schedule.record, {})) {
      for (const LocalTime time : local_times_of(*schedule.repeat, old, each.at))
        record_outcome(item, {person.zone().instant(time), each.outcome, each.done_at});
    }
    for (MovedOccurrence& moved : schedule.moved) {
      for (Instant* at : {&moved.from, &moved.to})
        *at = person.zone().instant(local_times_of(*schedule.repeat, old, *at).front());
    }
    if (schedule.paused_from > person.now) {
      keep_clock(*schedule.paused_from);
    } else if (schedule.paused_from && !corrected) {
      // A pause that has begun stays begun after a flight west.
      schedule.paused_from = std::min(*schedule.paused_from, person.zone().instant(old.local(*schedule.paused_from)));
    }
    if (schedule.paused_until) keep_clock(*schedule.paused_until);
    for (EndedPause& ended : schedule.ended_pauses) {
      keep_clock(ended.from);
      keep_clock(ended.until);
    }
  } else if (corrected && !schedule.repeat && item.event_at) {
    keep_clock(*item.event_at);
  }
  follow_timetable(person, item);
}

}  // namespace kith::followup
