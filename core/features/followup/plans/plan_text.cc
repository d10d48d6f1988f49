#include "core/features/followup/plans/plan_text.h"

#include "core/features/followup/plans/plan_editing.h"
#include "core/features/followup/plans/recurrence.h"
#include "core/features/followup/plans/timetable.h"

namespace kith::followup {
namespace {

constexpr size_t kOutcomesShown = 3;
constexpr size_t kLeadsShown = 4;

std::string plan_day_text(LocalDay day, Language language) {
  return say(language, "plan.day", {{"weekday", weekday_name(language, day)}, {"date", format_day(day)}});
}

std::string series_state(const PersonContext& person, const Item& item, size_t times) {
  const Repeat& repeat = *item.schedule.repeat;
  Strings next;
  for (const Instant at :
       standing_occurrences(person, item, std::max(person.now - 1s, item.schedule.covered_until), times))
    next.push_back(person.say_time(at));
  if (next.empty()) return person.say("plan.state.ended");
  Strings parts{person.say("plan.state.repeats", {{"times", join(next, " / ")}})};
  if (const auto last = last_day_of(repeat))
    parts.push_back(person.say("plan.state.until", {{"day", plan_day_text(*last, person.presence.language)}}));
  if (const auto year = workdays_known_until(repeat); year && times > 2)
    parts.push_back(person.say("plan.state.workdays", {{"year", std::to_string(*year)}}));
  if (!repeat.zone.empty()) parts.push_back(person.say("plan.state.zone", {{"zone", repeat.zone}}));
  return join(parts, person.say("plan.separator") + " ");
}

std::string timetable_state(const PersonContext& person, const Item& item, size_t times) {
  const Schedule& schedule = item.schedule;
  Strings parts;
  if (schedule.paused_until > person.now)
    parts.push_back(person.say("plan.state.paused_until", {{"when", person.say_time(*schedule.paused_until)}}));
  if (item.repeats()) {
    parts.push_back(series_state(person, item, times));
  } else if (item.event_at) {
    parts.push_back(person.say("plan.state.appointment",
                               {{"when", appointment_time(person, item, *item.event_at, person.presence.language)}}));
  }
  Strings reminders;
  if (schedule.again_at) reminders.push_back(person.say_time(*schedule.again_at));
  if (item.is_appointment()) {
    for (const auto& reminder : planned_reminders(person, item, times == 1 ? 1 : kLeadsShown))
      reminders.push_back(person.say_time(reminder.at));
  }
  if (!reminders.empty()) parts.push_back(person.say("plan.state.reminders", {{"times", join(reminders, " / ")}}));
  return join(parts, person.say("plan.separator") + " ");
}

std::string local_text(const Zone& zone, Instant at) {
  return weekday_name(Language::en, zone.day(at)) + " " + plan_time_text({zone.day(at), zone.clock(at), std::nullopt});
}

}  // namespace

std::string item_state(const PersonContext& person, const Item& item, size_t times) {
  if (!item.live()) return person.say("care.state.closed");
  if (item.status == Status::parked) return person.say(item.paused() ? "plan.state.paused" : "care.state.parked");
  std::string state;
  if (has_timetable(item)) {
    state = timetable_state(person, item, times);
  } else if (item.status == Status::sent) {
    return person.say("care.state.sent", {{"when", person.say_time(item.sent_at.value_or(item.touched_at))}});
  } else if (!item.awaits_message()) {
    return person.say("care.state.noted");
  } else {
    state = person.say_time(*item.due_at);
  }
  if (const auto& nag = item.schedule.nag) {
    state = person.say(nag->overnight ? "plan.state.nag_overnight" : "plan.state.nag",
                       {{"state", state}, {"n", std::to_string(nag->every.count())}});
  }
  return item.has_consent(person.settings) ? state : person.say("care.state.no_consent", {{"when", state}});
}

std::string record_text(const PersonContext& person, const Item& item) {
  Strings entries;
  const auto& record = item.schedule.record;
  for (auto each = record.rbegin(); each != record.rend() && entries.size() < kOutcomesShown; ++each) {
    if (person.zone().day(each->at) > person.today()) continue;
    entries.push_back(person.say("plan.outcome." + name(each->outcome), {{"when", person.say_time(each->at)}}));
  }
  return join(entries, " / ");
}

std::string appointment_time(const PersonContext& person, const Item& item, Instant at, Language language) {
  return item.schedule.whole_day ? plan_day_text(person.zone().day(at), language)
                                 : say_time(language, person.zone(), at, person.now);
}

std::string plan_for_reading(const PersonContext& person, const Item& item) {
  const Schedule& schedule = item.schedule;
  const Zone zone = zone_of_plan(person, item);
  Strings parts{quoted_matter(item)};
  if (!item.live()) {
    parts.emplace_back(item.closed_as(Closure::dropped) ? "dropped" : "closed");
  } else if (item.repeats()) {
    parts.push_back(schedule.repeat->rule);
    for (const Minutes time : schedule.repeat->times) parts.push_back(format_clock(time));
    if (!schedule.repeat->zone.empty()) parts.push_back(schedule.repeat->zone);
    for (const Instant at : standing_occurrences(person, item, person.now, 1))
      parts.push_back("next " + local_text(zone, at));
    if (!schedule.record.empty())
      parts.push_back(local_text(zone, schedule.record.back().at) + " " + name(schedule.record.back().outcome));
  } else if (const auto at = own_time_of(item)) {
    parts.push_back((item.status == Status::sent && !item.is_appointment() ? "sent " : "at ") + local_text(zone, *at));
  }
  if (item.is_appointment()) parts.emplace_back("leads");
  for (const Lead& lead : schedule.leads) parts.push_back(lead_text(lead));
  if (schedule.nag) parts.push_back("nag " + std::to_string(schedule.nag->every.count()));
  if (item.paused()) parts.emplace_back("paused");
  return join(parts, " ");
}

}  // namespace kith::followup
