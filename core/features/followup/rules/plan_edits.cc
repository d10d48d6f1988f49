#include "core/features/followup/rules/plan_edits.h"

#include <algorithm>

#include "core/features/followup/rules/accounting.h"
#include "core/features/followup/rules/referents.h"
#include "core/features/followup/rules/repeat_phrase.h"
#include "core/features/followup/rules/statements.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr size_t kLongestEdit = 600;
constexpr size_t kMostPlansEdited = 200;
/// "Them" can mean all the reminders only if all of them came up within this time.
constexpr Minutes kJustListed{30};

/// What is asked of a series, in the order in which the phrases `edit.<name>` are sought. `silence` is "don't remind
/// me", which may mean once or for good.
enum class Verb { pause, resume, skip, end, silence, change };
constexpr auto names_of(Verb /*unused*/) { return names("pause", "resume", "skip", "end", "silence", "change"); }

/// A message that may change a series. Its orders are the clauses with a verb, or with nothing but a schedule.
struct SeriesOrder {
  Verb verb = Verb::change;
  /// Only the times that stand in the orders.
  ScheduleWords words;
  /// The times of the other clauses, as in "I'm away tomorrow".
  std::vector<MarkedTime> reason_times;
  /// The words of the orders that have to name the reminder.
  Strings naming;
};

std::vector<Item> live_reminders(const Ledger& ledger) {
  std::vector<Item> items = ledger.live(kMostPlansEdited);
  std::erase_if(items, [](const Item& item) { return item.kind != Kind::delegated_task; });
  return items;
}

Strings naming_words(std::string_view words) {
  return words_of(phrase("edit.filler").replace(std::string(words), " "));
}

std::vector<Item> named_by(std::vector<Item> items, const Strings& naming) {
  std::erase_if(items, [&](const Item& item) { return !all_among(naming, words_of(fold(item.matter))); });
  return items;
}

bool only_instructs(const std::string& folded) {
  const auto said = statements_of(folded);
  return !phrase("edit.doubt").in(folded) &&
         std::none_of(said.begin(), said.end(), [](const Statement& each) { return each.asks; });
}

std::optional<SeriesOrder> read_order(const std::string& folded) {
  std::optional<Verb> verb;
  std::vector<Span> verb_spans;
  std::string unread = folded;
  for (const Verb each : {Verb::pause, Verb::resume, Verb::skip, Verb::end, Verb::silence, Verb::change}) {
    for (const Match& match : phrase("edit." + name(each)).find_all(unread)) {
      // "Pause it, and start it again on Monday" is one order. Any other two verbs are two.
      if (verb && verb != each && (verb != Verb::pause || each != Verb::resume)) return std::nullopt;
      verb = verb.value_or(each);
      verb_spans.push_back(match.has("only") ? match.where("only") : match.span);
      strike_out(unread, verb_spans.back());
    }
  }
  if (!verb) return std::nullopt;
  SeriesOrder order{*verb, read_schedule_words(folded)};
  std::string& rest = order.words.rest;
  for (const Span span : verb_spans) strike_out(rest, span);
  if (unread_schedule(rest)) return std::nullopt;
  for (const Span clause : unread_clauses(folded, rest)) {
    const Strings naming = naming_words(clause.of(rest));
    if (naming.empty() ||
        std::any_of(verb_spans.begin(), verb_spans.end(), [&](Span s) { return s.overlaps(clause); })) {
      order.naming.insert(order.naming.end(), naming.begin(), naming.end());
      continue;
    }
    if (read_schedule_words(clause.of(folded)).repeat.frequency) return std::nullopt;
    std::erase_if(order.words.times, [&](const MarkedTime& time) {
      if (time.span.overlaps(clause)) order.reason_times.push_back(time);
      return time.span.overlaps(clause);
    });
  }
  return order;
}

/// The one reminder that the order names, or that the rest of the message names, or that came up last.
std::optional<Item> target_of(const Ledger& ledger, const SeriesOrder& order, const std::string& folded,
                              const std::vector<Item>& reminders) {
  std::vector<Item> items = named_by(reminders, order.naming);
  if (order.naming.empty()) {
    const Strings subject = subject_of(folded);
    std::erase_if(items, [&](const Item& item) { return shared_terms(item.terms(), subject) == 0; });
    if (items.empty()) items = items_in_focus(ledger);
    if (items.empty() && phrase("task.the_reminder").in(folded)) items = reminders;
  }
  if (items.size() != 1 || items[0].kind != Kind::delegated_task) return std::nullopt;
  return items[0];
}

/// The one day that the times name, however often they name it.
std::optional<PlanTime> only_day(const std::vector<MarkedTime>& times, const Present& present) {
  std::optional<LocalDay> day;
  for (MarkedTime time : times) {
    if (time.past || time.shift || (!time.day && !time.weekday && !time.days_ahead)) return std::nullopt;
    time.clock = ClockReading{23, 59, ClockReading::Half::twenty_four};
    time.part.reset();
    const auto moment = resolve_time(time, present);
    if (!moment || (day && day != present.zone.day(moment->at))) return std::nullopt;
    day = present.zone.day(moment->at);
  }
  return day ? std::optional(PlanTime{.day = day}) : std::nullopt;
}

std::optional<Change> skip_of(const Item& item, const SeriesOrder& order, const Present& present) {
  const RepeatPhrase& repeat = order.words.repeat;
  const auto& times = order.words.times.empty() ? order.reason_times : order.words.times;
  if (repeat.says_anything()) return std::nullopt;
  if (times.empty() && !repeat.today_only) {
    // After a reminder has gone out, "skip it" may mean that one or the next.
    const bool answers_one = item.sent_at && present.now < *item.sent_at + 12h;
    return order.verb == Verb::skip && !answers_one ? std::optional<Change>(SkipPlan{item.public_id()}) : std::nullopt;
  }
  const bool whole_days = std::all_of(times.begin(), times.end(), [&](const MarkedTime& time) {
    return time.role == MarkedTime::Role::plain &&
           (!time.names_time_of_day() || item.schedule.repeat->times.size() < 2);
  });
  const auto day = times.empty() ? PlanTime{.day = present.zone.day(present.now)} : only_day(times, present);
  return day && whole_days ? std::optional<Change>(SkipPlan{item.public_id(), day}) : std::nullopt;
}

std::optional<Change> pause_of(const Item& item, const SeriesOrder& order, const std::string& folded,
                               const Present& present) {
  const RepeatPhrase& repeat = order.words.repeat;
  std::vector<MarkedTime> times = order.words.times;
  times.insert(times.end(), order.reason_times.begin(), order.reason_times.end());
  if (repeat.frequency || repeat.today_only) return std::nullopt;
  PausePlan pause{item.public_id()};
  if (repeat.length) {
    if (!times.empty() || repeat.length->months != 0) return std::nullopt;
    pause.until = PlanTime::of({present.now + repeat.length->roughly()});
  } else if (!times.empty()) {
    const bool ends = times[0].role == MarkedTime::Role::end || phrase("edit.resume").in(folded);
    pause.until = only_day(times, present);
    if (!ends || !pause.until) return std::nullopt;
  }
  return pause;
}

std::optional<Change> new_schedule_of(const PersonContext& person, const Item& item, SeriesOrder order) {
  RepeatPhrase& repeat = order.words.repeat;
  const bool just_set = item.sends == 0 && item.touched_turn + 1 >= person.presence.turn;
  const bool has_start = std::any_of(order.words.times.begin(), order.words.times.end(),
                                     [](const MarkedTime& time) { return time.role == MarkedTime::Role::start; });
  // A new time alone may be meant for one occurrence.
  if (!repeat.frequency && !(item.repeats() && (repeat.from_now_on || just_set || has_start))) return std::nullopt;
  if (repeat.nags || repeat.every || item.is_appointment() || !item.due_at) return std::nullopt;
  std::vector<Minutes> old = item.repeats() ? item.schedule.repeat->times : std::vector<Minutes>{};
  if (old.empty()) old.push_back(person.zone().clock(*item.due_at));
  for (MarkedTime& time : order.words.times) {
    if (!time.clock) continue;
    // Of several times a day, the words do not say which one changes.
    if (old.size() > 1) return std::nullopt;
    if (time.part || repeat.part || time.clock->half != ClockReading::Half::unsaid) continue;
    const Minutes morning = Hours(time.clock->hour % 12);
    const bool nearer_am = std::chrono::abs(morning - old[0]) < std::chrono::abs(morning + 12h - old[0]);
    time.clock->half = nearer_am ? ClockReading::Half::am : ClockReading::Half::pm;
  }
  auto details = describe_repeat(order.words, person.present(), old);
  if (!details || (!repeat.frequency && (repeat.length || repeat.count || details->times == old))) return std::nullopt;
  if (!repeat.frequency) details->repeat.clear();
  if (!item.repeats() && !details->at) details->at = PlanTime::of({*item.due_at, item.precision});
  return ChangePlan{*details, item.public_id(), Scope::series};
}

std::optional<Change> change_to_series(const PersonContext& person, const Item& item, const SeriesOrder& order,
                                       const std::string& folded) {
  if (!item.repeats() && order.verb != Verb::change) return std::nullopt;
  const Present present = person.present();
  const RepeatPhrase& repeat = order.words.repeat;
  const bool untimed = order.words.times.empty() && !repeat.today_only && !repeat.length;
  const bool for_good = repeat.from_now_on || phrase("edit.for_good").in(folded);
  switch (order.verb) {
    case Verb::pause: return pause_of(item, order, folded, present);
    case Verb::resume:
      return item.paused() && untimed ? std::optional<Change>(ReopenPlan{item.public_id()}) : std::nullopt;
    case Verb::skip: return skip_of(item, order, present);
    case Verb::change: return new_schedule_of(person, item, order);
    case Verb::end:
    case Verb::silence: break;
  }
  if (!for_good && !(untimed && order.reason_times.empty())) return skip_of(item, order, present);
  // "Cancel the gym" may be about one visit, and a bare "stop" about anything.
  const bool of_reminder = order.verb == Verb::end && phrase("task.the_reminder").in(folded);
  if (!untimed || !(for_good || of_reminder)) return std::nullopt;
  return ClosePlan{item.public_id(), Ending::dropped, Scope::series};
}

PlanEdits series_edit(const Ledger& ledger, const std::string& folded, const std::vector<Item>& reminders) {
  const auto order = read_order(folded);
  const auto item = order ? target_of(ledger, *order, folded, reminders) : std::nullopt;
  if (!order || !item) return {};
  const auto change = change_to_series(ledger.person, *item, *order, folded);
  return change ? PlanEdits{{{*item, *change}}} : PlanEdits{};
}

/// "They bumped my haircut to the 16th", where the haircut is an appointment with lead times.
PlanEdits appointment_move(const PersonContext& person, const std::string& folded, std::vector<Item> reminders) {
  std::erase_if(reminders, [](const Item& item) { return !item.is_appointment() || !item.event_at || item.repeats(); });
  const auto times = reminders.empty() ? std::vector<TimePhrase>{} : find_times(folded);
  if (times.empty() || times.size() > 2 || times[0].past || unread_schedule(folded)) return {};
  TimePhrase time = times[0];
  if (times.size() > 1) {
    if (times[1].names_day() || time.clock) return {};
    time.complete_with(times[1]);
  }
  const auto moved = phrase("edit.appointment_moved").find(std::string_view(folded).substr(0, time.span.begin));
  if (!moved || phrase("task.theirs").in(moved->span.of(folded))) return {};
  const Strings naming = naming_words((*moved)["what"]);
  auto named = named_by(reminders, naming);
  // "The Acme appointment" also names one whose text does not call it an appointment.
  const Strings own_name = naming_words(phrase("edit.appointment").replace(std::string((*moved)["what"]), " "));
  if (named.empty() && !own_name.empty()) named = named_by(reminders, own_name);
  if (named.size() != 1 || (naming.empty() && named[0].touched_turn + 1 < person.presence.turn)) return {};
  const Item& item = named[0];
  const auto when = resolve_change(time, person.present(), {*item.event_at, item.precision});
  if (!when || when->at <= person.now || when->precision == Precision::vague) return {};
  const bool day_only = !time.names_time_of_day() && !time.shift;
  const PlanTime at = day_only ? PlanTime{.day = person.zone().day(when->at)} : PlanTime::of(*when);
  return {{{item, ChangePlan{{.at = at}, item.public_id()}}}};
}

/// "Push everything today to tomorrow". A series or an appointment does not move with the rest of a day.
PlanEdits move_whole_day(const PersonContext& person, const Match& order, const std::vector<Item>& reminders) {
  const auto day_of = [&](std::string_view words) {
    const auto times = find_times(words);
    const bool whole = times.size() == 1 && !times[0].names_time_of_day() && is_filler(words.substr(times[0].span.end));
    const auto time = whole ? only_day({{times[0]}}, person.present()) : std::nullopt;
    return time ? time->day : std::nullopt;
  };
  const auto from = order.has("from") ? day_of(order["from"]) : person.today();
  const auto to = day_of(order["to"]);
  PlanEdits edits;
  for (const Item& item : from&& to&& from != to ? reminders : std::vector<Item>{}) {
    const auto at = item.due_at ? item.due_at : item.sent_at;
    if (!at || person.zone().day(*at) != from) continue;
    if (item.repeats() || item.is_appointment() || !item.awaits_message()) {
      edits.partial = true;
    } else {
      edits.changes.emplace_back(item, ChangePlan{{.at = PlanTime{.day = to}}, item.public_id()});
    }
  }
  return edits;
}

PlanEdits bulk_edit(const PersonContext& person, const std::string& folded, const std::vector<Item>& reminders) {
  if (reminders.size() >= kMostPlansEdited || phrase("edit.exception").in(folded) || unread_schedule(folded)) return {};
  if (const auto move = phrase("edit.move_all").find(folded)) {
    const bool more_times = !find_times(phrase("edit.same_times").replace(folded.substr(move->span.end), " ")).empty();
    return more_times ? PlanEdits{} : move_whole_day(person, *move, reminders);
  }
  const auto cancel = phrase("edit.cancel_all").find(folded);
  if (!cancel || !find_times(folded).empty()) return {};
  // "Cancel them" means the reminders only if one has just come up, and no other words come before it.
  const bool follows_reminder = is_filler(folded.substr(0, cancel->span.begin)) &&
                                std::any_of(reminders.begin(), reminders.end(), [&](const Item& item) {
                                  return item.touched_turn + 1 >= person.presence.turn;
                                });
  if (!cancel->has("reminders") && !follows_reminder) return {};
  PlanEdits edits;
  for (const Item& item : reminders) {
    if (!cancel->has("reminders") && person.now > item.touched_at + kJustListed) return {};
    edits.changes.emplace_back(item, ClosePlan{item.public_id(), Ending::dropped, Scope::series});
  }
  return edits;
}

}  // namespace

PlanEdits read_plan_edits(const Ledger& ledger, const std::string& folded) {
  if (folded.size() > kLongestEdit || !phrase("edit.any").in(folded) || contains(folded, "\"") ||
      !only_instructs(folded))
    return {};
  const std::vector<Item> reminders = live_reminders(ledger);
  if (reminders.empty()) return {};
  if (PlanEdits edits = bulk_edit(ledger.person, folded, reminders); !edits.changes.empty()) return edits;
  if (PlanEdits edits = appointment_move(ledger.person, folded, reminders); !edits.changes.empty()) return edits;
  return series_edit(ledger, folded, reminders);
}

}  // namespace kith::followup
