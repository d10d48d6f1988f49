#include "core/features/followup/plans/plan_editing.h"

#include <algorithm>

#include "core/features/followup/plans/recurrence.h"
#include "core/features/followup/plans/timetable.h"

namespace kith::followup {
namespace {

constexpr Minutes kUsualPlanClock = 9h;
constexpr Minutes kShortestNag{5};
constexpr Days kLongestNag{7};
constexpr Days kLongestLead{366};
constexpr size_t kMostLeads = 10;
constexpr size_t kMostOccurrencesADay = 300;
constexpr size_t kMostCarriedOver = 60;
constexpr Hours kFallbackLead{1};
/// For this long after a reminder of a series, "move it" means that occurrence and not the next one.
constexpr Hours kStillCurrentFor{3};

Result<Moment> place_ahead(const PlanTime& time, const Zone& zone, Instant said_at, std::optional<Instant> old) {
  auto moment = place_plan_time(time, zone, said_at, old);
  if (!moment || moment->at >= std::chrono::floor<Minutes>(said_at)) return moment;
  // A plan for "today" with no time must still come today, even if the usual hour has passed.
  if (!time.clock && time.day == zone.day(said_at))
    return Moment{std::chrono::ceil<Minutes>(said_at) + 1h, Precision::day};
  return invalid(zone.iso(moment->at) + " has already passed");
}

void remind_once_at(Item& item, Instant at) {
  item.stage = Stage::hook;
  item.status = Status::open;
  item.closure.clear();
  item.due_at = at;
  item.review_at.reset();
}

Result<> check_plan_limits(const PlanDetails& details) {
  if (details.at && !details.at->valid()) return invalid("that is not a real date or time");
  if (std::any_of(details.times.begin(), details.times.end(), [](Minutes time) { return time < 0min; }))
    return invalid("each of the times has to be a clock time such as 08:00");
  const Minutes nag(details.nag_minutes.value_or(0));
  if (nag != 0min && (nag < kShortestNag || nag > kLongestNag))
    return invalid("nags have to be from 5 minutes to a week apart");
  if (!details.leads) return {};
  if (details.leads->size() > kMostLeads) return invalid("an appointment can have at most 10 lead times");
  for (const Lead& lead : *details.leads) {
    if (lead.before < 0min || lead.before > kLongestLead)
      return invalid("a lead time is like 30m, 2h, 1d, 1w or 1d@20:00, and at most a year");
  }
  return {};
}

struct DayAndClock {
  std::optional<LocalDay> day;
  std::optional<Minutes> clock;
};

DayAndClock split_plan_time(const std::optional<PlanTime>& time, const Zone& zone) {
  if (!time) return {};
  if (!time->moment) return {time->day, time->clock};
  return {zone.day(time->moment->at), zone.clock(time->moment->at)};
}

/// The repeat that results from the details, with what they leave out taken from the plan as it is.
Result<Repeat> changed_repeat(const PersonContext& person, const Item& item, const PlanDetails& details,
                              const Zone& zone, Instant said_at) {
  const auto& old = item.schedule.repeat;
  const LocalTime now = std::chrono::floor<Minutes>(zone.local(said_at));
  const LocalDay today = zone.day(said_at);
  DayAndClock at = split_plan_time(details.at, zone);
  if (const auto own = own_time_of(item); !old && own) {
    if (!at.day && *own > said_at) at.day = zone.day(*own);
    if (!at.clock) at.clock = zone.clock(*own);
  }
  Repeat repeat{details.repeat, now, details.times, old ? old->zone : ""};
  if (!details.zone.empty()) repeat.zone = zone.name();
  if (old && repeat.rule.empty()) repeat.rule = at.day ? without_fixed_day(old->rule) : old->rule;
  const bool hours_in_rule = contains(fold(repeat.rule), "byhour");
  if (old && repeat.times.empty() && !hours_in_rule && (!at.clock || old->times.size() > 1)) repeat.times = old->times;
  if (old && details.times.empty() && at.clock && !at.day && old->times.size() > 1)
    return invalid("this repeats several times a day, so give all of its times");

  const bool within_day = contains(fold(repeat.rule), "hourly") || contains(fold(repeat.rule), "minutely");
  if (within_day && details.times.empty()) repeat.times.clear();
  if (!within_day && !hours_in_rule && repeat.times.empty())
    repeat.times = {at.clock.value_or(std::max(kUsualPlanClock, person.settings.wakes.value_or(0min)))};
  if (at.day) {
    repeat.start = *at.day + at.clock.value_or(within_day && !hours_in_rule ? kUsualPlanClock : 0min);
  } else if (old && details.repeat.empty()) {
    repeat.start = within_day ? old->start : std::chrono::floor<Days>(old->start);
    if (within_day && at.clock) repeat.start = today + *at.clock;
  } else if (within_day && at.clock) {
    repeat.start = today + *at.clock;
  } else if (hours_in_rule) {
    repeat.start = std::chrono::ceil<Hours>(now);
  }
  // A course that began on an earlier day counts from that day.
  const LocalTime count_from = at.day && *at.day < today ? repeat.start : now;
  return check_repeat(std::move(repeat), count_from);
}

Result<> set_plan_repeat(const PersonContext& person, Item& item, const PlanDetails& details, const Zone& zone,
                         Instant said_at) {
  Schedule& schedule = item.schedule;
  const auto repeat = changed_repeat(person, item, details, zone, said_at);
  if (!repeat) return tl::unexpected(repeat.error());
  if (schedule.repeat == *repeat) return {};
  if (occurrences_after(*repeat, zone.local(said_at) - 1min, 1).empty())
    return invalid("that repeat has already ended");
  // "Thursdays from next week on" leaves this week as it was. Its occurrences are kept as single ones.
  std::vector<MovedOccurrence> carried;
  const bool altered =
      schedule.repeat && (schedule.repeat->rule != repeat->rule || schedule.repeat->times != repeat->times);
  if (altered && split_plan_time(details.at, zone).day > zone.day(said_at)) {
    for (const Instant at : standing_occurrences(person, item, said_at, kMostCarriedOver)) {
      if (zone.day(at) < first_period_of(*repeat)) carried.push_back({at, at});
    }
  }
  // A day that was skipped or done ahead stays so at the new clock time.
  if (repeat->times.size() == 1 && schedule.repeat && schedule.repeat->times.size() == 1) {
    for (Occurrence each : std::vector(schedule.record)) {
      each.at = zone.instant(zone.day(each.at) + repeat->times.front());
      const bool settled = each.outcome == Outcome::done || each.outcome == Outcome::skipped;
      if (settled && each.at > said_at) record_outcome(item, each);
    }
  }
  schedule.repeat = *repeat;
  schedule.moved = carried;
  schedule.covered_until = std::max(schedule.covered_until, said_at - (item.id == 0 && details.at ? 1s : 0s));
  schedule.again_at.reset();
  item.event_at.reset();
  item.precision = Precision::exact;
  return {};
}

Result<> set_single_time(const PersonContext& person, Item& item, const PlanDetails& details, const Zone& zone,
                         std::optional<Instant> old, Instant said_at) {
  Schedule& schedule = item.schedule;
  Moment when{old.value_or(said_at), item.precision};
  if (details.at) {
    const auto placed = place_ahead(*details.at, zone, said_at, old);
    if (!placed) return tl::unexpected(placed.error());
    when = *placed;
    if (when.at == old || (old && !details.at->clock && !details.at->moment)) when.precision = item.precision;
    schedule.paused_from = schedule.paused_until = {};
  }
  if (item.is_appointment() && (when.at < said_at || (!old && !details.at)))
    return invalid("lead times need the time of the appointment, which has to lie ahead");
  item.precision = when.precision;
  schedule.again_at.reset();
  schedule.nags_sent = 0;
  if (!item.is_appointment()) {
    item.event_at.reset();
    remind_once_at(item, when.at);
    return {};
  }
  item.event_at = when.at;
  schedule.whole_day = when.precision >= Precision::day;
  schedule.covered_until = std::max(said_at - 1s, item.sent_at.value_or(Instant()));
  // If every lead time has passed, the appointment is still reminded of once.
  if (planned_reminders(person, item, 1).empty())
    schedule.again_at = when.at - kFallbackLead > person.now ? when.at - kFallbackLead : when.at;
  return {};
}

void set_plan_nag(const PersonContext& person, Item& item, const PlanDetails& details) {
  Schedule& schedule = item.schedule;
  if (!details.nag_minutes) {
    if (schedule.nag && details.nag_overnight) schedule.nag->overnight = true;
    return;
  }
  const auto nag = *details.nag_minutes > 0 ? std::optional(Nag{Minutes(*details.nag_minutes), details.nag_overnight})
                                            : std::nullopt;
  if (nag == schedule.nag) return;
  const bool was_nagging = schedule.nag && schedule.again_at;
  const bool unanswered = item.repeats() ? !schedule.record.empty() && item.sent_at > person.now - kStillCurrentFor &&
                                               schedule.record.back().outcome == Outcome::unanswered
                                         : item.status == Status::sent && !item.is_appointment();
  schedule.nag = nag;
  if (!was_nagging && !(nag && unanswered)) return;
  schedule.again_at.reset();
  begin_nagging(person, schedule);
  // With no repeat and no lead times, this leaves only the nag.
  follow_timetable(person, item);
}

/// The standing occurrences that `on` names: all those of a day, or the one at a time.
std::vector<Instant> occurrences_on(const PersonContext& person, const Item& item, const PlanTime& on,
                                    Instant said_at) {
  const Zone zone = zone_of_plan(person, item);
  DayAndClock named = split_plan_time(on, zone);
  if (on.moment && on.moment->precision != Precision::exact) named.clock.reset();
  if (!named.day && !named.clock) return {};
  const LocalDay day = named.day ? *named.day : zone.day(zone.next(*named.clock, said_at));
  const size_t a_day = item.schedule.repeat->times.size();
  auto found = standing_occurrences(person, item, zone.instant(day) - 1s,
                                    a_day == 0 ? kMostOccurrencesADay : a_day + item.schedule.moved.size());
  std::erase_if(found,
                [&](Instant at) { return zone.day(at) != day || (named.clock && zone.clock(at) != *named.clock); });
  return found;
}

}  // namespace

Result<Moment> place_plan_time(const PlanTime& time, const Zone& zone, Instant said_at, std::optional<Instant> old) {
  if (!time.valid()) return invalid("that is not a real date or time");
  if (time.moment) return *time.moment;
  if (time.day && time.clock) return Moment{zone.instant(*time.day + *time.clock)};
  if (time.day) return Moment{zone.instant(*time.day + (old ? zone.clock(*old) : kUsualPlanClock)), Precision::day};
  const Instant same_day = zone.instant(zone.day(old.value_or(said_at)) + *time.clock);
  return Moment{same_day >= said_at ? same_day : zone.next(*time.clock, said_at)};
}

std::optional<Instant> own_time_of(const Item& item) {
  if (item.event_at && (item.is_appointment() || item.origin != Origin::request)) return item.event_at;
  return item.due_at ? item.due_at : item.sent_at;
}

Result<> set_plan_details(const PersonContext& person, Item& item, const PlanDetails& details, Instant said_at) {
  if (auto checked = check_plan_limits(details); !checked) return checked;
  const auto zone = details.zone.empty() ? zone_of_plan(person, item) : Zone::parse(details.zone);
  if (!zone) return tl::unexpected(zone.error());
  Schedule& schedule = item.schedule;
  auto old = own_time_of(item);
  const bool leads_change = details.leads && *details.leads != schedule.leads;
  const bool ends_repeat = details.repeat == "none" && item.repeats();
  const bool repeats = details.repeat != "none" && (item.repeats() || !details.repeat.empty());
  if (!repeats && !details.times.empty()) return invalid("times need a repeat, such as FREQ=DAILY;COUNT=2");
  if (ends_repeat) {
    const auto next = standing_occurrences(person, item, said_at, 1);
    if (!next.empty()) old = next.front();
    schedule = {.nag = schedule.nag, .leads = schedule.leads};
  }

  if (repeats && (details.at || !details.repeat.empty() || !details.times.empty() || !details.zone.empty())) {
    if (auto set = set_plan_repeat(person, item, details, *zone, said_at); !set) return set;
  }
  if (leads_change) schedule.leads = *details.leads;
  if (repeats && leads_change) schedule.covered_until = std::max(schedule.covered_until, said_at);
  if (!repeats && (details.at || leads_change || ends_repeat)) {
    const Item before = item;
    if (auto set = set_single_time(person, item, details, *zone, old, said_at); !set) return set;
    // An appointment that is given its own time again keeps what has been sent for it.
    if (item.is_appointment() && item.event_at == old && !leads_change && !ends_repeat && before.live()) item = before;
  }
  if (has_timetable(item)) follow_timetable(person, item);
  set_plan_nag(person, item, details);
  return {};
}

Result<> remind_again(const PersonContext& person, Item& item, const PlanTime& time, Instant said_at) {
  const auto when = place_ahead(time, person.zone(), said_at, item.sent_at ? item.sent_at : item.due_at);
  if (!when) return tl::unexpected(when.error());
  Schedule& schedule = item.schedule;
  // The reading may repeat a snooze whose reminder has gone out since.
  if (when->at <= item.sent_at) return {};
  // Snoozing postpones a reminder that has not been sent yet, and repeats one that has just been sent.
  const bool just_sent = item.sent_at > said_at - kStillCurrentFor;
  if (!just_sent && !schedule.again_at && item.due_at && *item.due_at < when->at && item.is_appointment())
    schedule.covered_until = *item.due_at;
  schedule.again_at = when->at;
  follow_timetable(person, item);
  return {};
}

Result<> move_occurrence(const PersonContext& person, Item& item, const ChangePlan& change, Instant said_at) {
  Schedule& schedule = item.schedule;
  const Zone zone = zone_of_plan(person, item);
  const auto last = std::find_if(schedule.record.rbegin(), schedule.record.rend(),
                                 [&](const Occurrence& each) { return each.at <= said_at; });
  const bool current = last != schedule.record.rend() && last->outcome == Outcome::unanswered &&
                       item.sent_at > said_at - kStillCurrentFor;
  if (!change.on && current) return remind_again(person, item, *change.at, said_at);

  auto named = change.on ? occurrences_on(person, item, *change.on, said_at) : std::vector<Instant>();
  // "Tomorrow's at ten" gives only the new time, and means the occurrence of that same day.
  if (const auto to = split_plan_time(change.at, zone); !change.on && to.day && to.clock) {
    named = occurrences_on(person, item, {.day = to.day}, said_at);
    if (named.size() != 1 || zone.clock(named.front()) == *to.clock) named.clear();
  }
  if (!change.on && named.empty()) named = standing_occurrences(person, item, said_at, 1);
  if (named.empty()) return invalid(person.say("plan.no_occurrence"));
  const Instant from = named.front();
  const auto to = place_ahead(*change.at, zone, said_at, from);
  if (!to) return tl::unexpected(to.error());
  const auto moved_to = [&](Instant at) {
    return std::find_if(schedule.moved.begin(), schedule.moved.end(),
                        [&](const MovedOccurrence& moved) { return moved.to == at; });
  };
  if (to->at == from || moved_to(to->at) != schedule.moved.end()) return {};
  if (const auto earlier = moved_to(from); earlier != schedule.moved.end()) {
    earlier->to = to->at;
  } else {
    schedule.moved.push_back({from, to->at});
  }
  follow_timetable(person, item);
  return {};
}

Result<> skip_occurrences(const PersonContext& person, Item& item, const std::optional<PlanTime>& on, Instant said_at) {
  Schedule& schedule = item.schedule;
  std::vector<Instant> skipped;
  if (on) {
    skipped = occurrences_on(person, item, *on, said_at);
  } else if (const auto meant = occurrence_meant(person, item, said_at);
             meant && meant->outcome == Outcome::unanswered && meant->at <= said_at &&
             (schedule.again_at || said_at < meant->at + 30min)) {
    skipped = {meant->at};
  } else {
    skipped = standing_occurrences(person, item, said_at, 1);
  }
  if (skipped.empty()) return invalid(person.say("plan.no_occurrence"));
  for (const Instant at : skipped) record_outcome(item, {at, Outcome::skipped});
  if (skipped.front() <= person.now) schedule.again_at.reset();
  follow_timetable(person, item);
  return {};
}

Result<> pause_plan(const PersonContext& person, Item& item, const PausePlan& pause, Instant said_at) {
  Schedule& schedule = item.schedule;
  const Zone& zone = person.zone();
  const auto start_of = [&](const PlanTime& time) {
    return place_plan_time(time, zone, said_at, zone.instant(zone.day(said_at))).map([&](Moment moment) {
      return moment.precision >= Precision::day ? zone.instant(zone.day(moment.at)) : moment.at;
    });
  };
  const auto from = pause.from ? start_of(*pause.from) : said_at;
  const auto end = pause.until ? start_of(*pause.until) : Instant::max();
  if (!from || !end) return tl::unexpected(from ? end.error() : from.error());
  if (*end <= std::max(*from, said_at)) return invalid(person.say("plan.bad_pause"));
  const auto until = pause.until ? std::optional(*end) : std::nullopt;
  if (item.paused() && !pause.from && schedule.paused_from <= person.now && schedule.paused_until == until) return {};

  if (!item.repeats()) {
    if (!item.due_at || *item.due_at < *from || *item.due_at >= *end) return {};
    if (until && item.is_appointment()) return invalid(person.say("plan.appointment_not_paused"));
    // A single reminder is not lost in a pause. It comes when the pause is over.
    if (until) {
      remind_once_at(item, zone.next(zone.clock(*item.due_at), *until - 1s));
    } else {
      schedule.paused_from = *from;
      item.status = Status::parked;
    }
    return {};
  }
  // The new pause replaces the old one. What the old one has left out so far stays left out.
  if (item.paused() && schedule.paused_from <= said_at)
    schedule.covered_until = std::max(schedule.covered_until, said_at);
  end_pause(schedule, said_at);
  schedule.paused_from = *from;
  schedule.paused_until = until;
  if (schedule.again_at >= *from) schedule.again_at.reset();
  follow_timetable(person, item);
  return {};
}

Result<> finish_occurrence(const PersonContext& person, Item& item, Instant said_at) {
  const auto meant = occurrence_meant(person, item, said_at);
  if (!meant) return invalid(person.say("plan.none_due"));
  if (meant->outcome == Outcome::done) return {};
  record_outcome(item, {meant->at, Outcome::done, said_at});
  // The reading may come after the next occurrence has gone out, whose nags then go on.
  const auto& record = item.schedule.record;
  if (std::none_of(record.begin(), record.end(),
                   [&](const Occurrence& each) { return each.at > meant->at && each.outcome == Outcome::unanswered; }))
    item.schedule.again_at.reset();
  follow_timetable(person, item);
  return {};
}

void resume_plan(const PersonContext& person, Item& item) {
  Schedule& schedule = item.schedule;
  const bool was_paused = item.paused_beyond(person.now);
  if (was_paused && item.repeats() && schedule.paused_from <= person.now)
    schedule.covered_until = std::max(schedule.covered_until, person.now);
  if (was_paused) end_pause(schedule, person.now);
  const auto done = std::find_if(schedule.record.rbegin(), schedule.record.rend(),
                                 [&](const Occurrence& each) { return each.done_at > person.now - Days(1); });
  if (!was_paused && item.live() && done != schedule.record.rend()) {
    *done = {done->at};
    if (done->at <= person.now) begin_nagging(person, schedule);
    std::erase_if(schedule.record, [&](const Occurrence& each) {
      return each.outcome == Outcome::unanswered && each.at > schedule.covered_until;
    });
  }
  if (has_timetable(item)) {
    follow_timetable(person, item);
  } else if (was_paused && item.due_at) {
    remind_once_at(item, *item.due_at);
  }
}

}  // namespace kith::followup
