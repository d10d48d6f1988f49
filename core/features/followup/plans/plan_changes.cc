#include "core/features/followup/plans/plan_changes.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/items/closing_notes.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/plans/plan_editing.h"
#include "core/features/followup/plans/plan_grounds.h"
#include "core/features/followup/plans/plan_text.h"
#include "core/features/followup/plans/timetable.h"
#include "core/features/followup/rules/reminders.h"
#include "core/language/terms.h"
#include "core/runtime/journal.h"

namespace kith::followup {
namespace {

constexpr size_t kPlansCompared = 24;
constexpr size_t kTimesInSummary = 3;
constexpr size_t kMatterInSummary = 100;
constexpr size_t kChangesSearched = 20;
constexpr int64_t kRequestTurns = 2;

/// The inverse of every change to a plan. With no `before`, the plan did not exist.
struct RestorePlan {
  static constexpr std::string_view kType = "plan_restore";
  std::string id;
  std::optional<Item> before;
};
KITH_JSON(RestorePlan, id, before)

Applied plan_applied(const PersonContext& person, const char* entry, const Item& item, std::optional<Item> before) {
  const bool reminder = item.origin == Origin::request;
  return {item.public_id(),
          person.say(entry, {{"matter", shorten(item.matter, kMatterInSummary)},
                             {"state", item_state(person, item, kTimesInSummary)}}),
          RestorePlan{item.public_id(), std::move(before)}, reminder};
}

/// Stores an edited item, unless the edit left it as it was.
Applied store_edit(Transaction& tx, const char* entry, Item item, const Item& before, Action action) {
  if (Json(item) == Json(before)) return {.subject = item.public_id()};
  touch_item(tx.person, item);
  item.unanswered = 0;
  ledger_of(tx).save(item, action);
  return plan_applied(tx.person, entry, item, before);
}

Result<Item> plan_to_change(Transaction& tx, const std::string& id, PlanIntent intent, const ChangeSource& source) {
  auto item = ledger_of(tx).named(id);
  if (!item) return fail(Code::not_found, "there is no item " + shorten(id, 40));
  return check_plan_grounds(tx.person, *item, intent, source).map([&] { return std::move(*item); });
}

tl::unexpected<Error> plan_is_closed(const PersonContext& person, const Item& item) {
  return invalid(person.say("care.ended", {{"matter", shorten(item.matter, kMatterInSummary)}}));
}

bool has_same_schedule(const Item& a, const Item& b) {
  const auto rule = [](const Item& item) {
    return item.repeats() ? std::pair(item.schedule.repeat->rule, item.schedule.repeat->times)
                          : std::pair(std::string(), std::vector<Minutes>());
  };
  return a.due_at == b.due_at && a.event_at == b.event_at && rule(a) == rule(b) && a.schedule.nag == b.schedule.nag;
}

bool was_added_by(const PersonContext& person, const Item& item, Reader reader) {
  const auto history = changes_to(person, item.public_id(), kChangesSearched);
  return !history.empty() && history.back().type == AddPlan::kType && history.back().reader == reader;
}

/// Whether the plan says more about repeating, nagging or lead times than the known one does.
bool adds_to_schedule(const Item& plan, const Item& known) {
  return (plan.repeats() && !known.repeats()) || (plan.schedule.nag && !known.schedule.nag) ||
         (plan.is_appointment() && !known.is_appointment());
}

/// The plan that a new one would duplicate: an identical one, or one that another reader made of the same message.
std::optional<Item> duplicated_plan(Transaction& tx, const Item& plan, bool timed, const ChangeSource& source) {
  if (source.reader == Reader::user) return std::nullopt;
  const Ledger& ledger = ledger_of(tx);
  const Strings wanted = plan.terms();
  std::vector<Item> known = ledger.matching(wanted);
  if (source.reader != Reader::rules) {
    for (Item& item : ledger.recent(kPlansCompared)) known.push_back(std::move(item));
  }
  if (source.reader == Reader::reading) {
    for (Item& item : ledger.recent(kPlansCompared, false)) known.push_back(std::move(item));
  }
  for (Item& item : known) {
    if (item.origin != Origin::request) continue;
    const bool same_text = fold(item.matter + item.full_text) == fold(plan.matter + plan.full_text);
    if (same_text && item.live() && has_same_schedule(item, plan)) return item;
    if (source.reader == Reader::rules) continue;
    // The rules understood the whole of that message, so the reading's plan is the same one in other words.
    if (source.reader == Reader::reading && !source.handed_over && item.created_turn == source.turn &&
        has_same_schedule(item, plan))
      return item;
    const Strings held = item.terms();
    if (!same_text && shared_terms(held, wanted) * 2 <= std::min(held.size(), wanted.size())) continue;
    // A request may take a few messages to settle. Outside those, only the same time makes it the same plan, and
    // not the usual time that every plan without one gets.
    if (item.created_turn < source.turn || item.created_turn > source.turn + kRequestTurns) {
      if (source.reader == Reader::reading && timed && item.live() && has_same_schedule(item, plan)) return item;
      continue;
    }
    // A later message that names something else is another request, unless the agent has set it for the same time.
    const bool names_another = shared_terms(held, wanted) < std::min(held.size(), wanted.size());
    const bool reworded = timed && has_same_schedule(item, plan) && !was_added_by(tx.person, item, Reader::rules);
    if (names_another && item.created_turn != source.turn && !reworded) continue;
    if (was_added_by(tx.person, item, source.reader)) continue;
    const bool fresh = item.created_at == tx.person.presence.spoke_at;
    if (source.reader == Reader::reading ||
        (fresh && (!timed || own_time_of(item) == own_time_of(plan) || adds_to_schedule(plan, item))))
      return item;
  }
  return std::nullopt;
}

/// The text of a plan that the reading adds. Where the model's is not the user's, the user's own words stand in.
Result<std::string> grounded_plan_text(Transaction& tx, const AddPlan& add, const ChangeSource& source) {
  if (source.reader != Reader::reading) return add.text;
  if (!asks_for_plan(source)) return invalid("no reminder was asked for");
  if (is_users_wording(tx.person, add.text, source)) return add.text;
  const auto recent = ledger_of(tx).recent(kPlansCompared);
  const bool met = std::any_of(recent.begin(), recent.end(), [&](const Item& item) {
    return item.origin == Origin::request && item.created_turn == source.turn;
  });
  if (met || !asks_for_plan({.message = fold(source.quote)})) return invalid("the reminder is not in the user's words");
  return source.quote;
}

Result<Applied> apply_add_plan(Transaction& tx, const AddPlan& add, const ChangeSource& source) {
  PersonContext& person = tx.person;
  if (trim(add.text).empty()) return invalid("text is required for add");
  const auto text = grounded_plan_text(tx, add, source);
  if (!text) return tl::unexpected(text.error());
  Item item = draft_item(person, Kind::delegated_task, source.quote.empty() ? *text : source.quote);
  item.origin = Origin::request;
  item.created_turn = source.turn;
  item.by_rules = false;
  if (source.reader != Reader::rules) item.language = detect_language(*text, item.language);
  set_reminder_text(item, *text);
  // A time that is kept as it was given can be read again if the zone turns out to be another.
  item.time_words = add.time_words.empty() && add.at && !add.at->moment ? plan_time_text(*add.at) : add.time_words;

  PlanDetails details = add;
  const bool timed = add.at || (!add.repeat.empty() && add.repeat != "none");
  if (!timed && (!add.leads || add.leads->empty()))
    details.at = PlanTime::of({default_reminder_time(person), Precision::vague});
  if (auto set = set_plan_details(person, item, details, source.said_at); !set) return tl::unexpected(set.error());

  if (const auto known = duplicated_plan(tx, item, timed, source)) {
    if (!known->live() || !adds_to_schedule(item, *known)) return Applied{.subject = known->public_id()};
    Item richer = *known;
    if (auto set = set_plan_details(person, richer, add, source.said_at); !set) return tl::unexpected(set.error());
    return store_edit(tx, "plan.changed", richer, *known, Action::moved);
  }
  ledger_of(tx).save(item, Action::tracked);
  return plan_applied(person, "plan.added", item, std::nullopt);
}

/// Moves a check-in or the event that it asks about.
Result<Applied> move_follow_up(Transaction& tx, Item item, const ChangePlan& change, const ChangeSource& source) {
  const Item before = item;
  const auto old = change.snooze ? item.due_at : own_time_of(item);
  const auto when = place_plan_time(*change.at, tx.person.zone(), source.said_at, old);
  if (!when) return tl::unexpected(when.error());
  if (when->at < source.said_at) return invalid(tx.person.zone().iso(when->at) + " has already passed");
  if (change.snooze) {
    snooze_item(ledger_of(tx), item, *when);
  } else {
    move_item(ledger_of(tx), item, *when, item.origin == Origin::request);
  }
  return plan_applied(tx.person, "plan.changed", item, before);
}

Result<Applied> apply_change_plan(Transaction& tx, const ChangePlan& change, const ChangeSource& source) {
  const PersonContext& person = tx.person;
  const auto before = plan_to_change(tx, change.id, PlanIntent::alter, source);
  if (!before) return tl::unexpected(before.error());
  Item item = *before;
  const bool new_series = !change.repeat.empty() || !change.times.empty();
  const bool reschedules = new_series || change.leads || change.nag_minutes;
  if (!item.live() && !change.at && !new_series) return plan_is_closed(person, item);
  if (!trim(change.text).empty() &&
      (source.reader != Reader::reading || is_users_wording(person, change.text, source, item.matter)))
    set_reminder_text(item, change.text);
  if (item.kind != Kind::delegated_task && !reschedules) {
    return change.at ? move_follow_up(tx, item, change, source)
                     : store_edit(tx, "plan.changed", item, *before, Action::updated);
  }

  PlanDetails details = change;
  Result<> edited;
  if (change.at && has_timetable(item) && !new_series &&
      (change.snooze || (item.repeats() && change.scope == Scope::occurrence))) {
    const bool sent_lately = item.sent_at > source.said_at - 12h;
    edited = item.repeats() && !(change.snooze && sent_lately) ? move_occurrence(person, item, change, source.said_at)
                                                               : remind_again(person, item, *change.at, source.said_at);
    details.at.reset();
  }
  if (edited) edited = set_plan_details(person, item, details, source.said_at);
  if (!edited) return tl::unexpected(edited.error());
  if (change.at || reschedules) {
    item.kind = Kind::delegated_task;
    item.origin = Origin::request;
    item.guess = item.by_rules = false;
  }
  // The reading may repeat a move whose reminder has gone out since.
  if (source.reader == Reader::reading && !has_timetable(item) && item.due_at && item.due_at <= item.sent_at)
    return Applied{.subject = item.public_id()};
  Applied applied = store_edit(tx, "plan.changed", item, *before, Action::moved);
  if (only_trims_text(*before, item)) applied.affects_reminder = false;
  return applied;
}

Applied end_plan(Transaction& tx, Item item, Ending as, const ChangeSource& source) {
  if (!item.live()) return {.subject = item.public_id()};
  const Item before = item;
  const bool in_words = source.reader == Reader::rules || source.reader == Reader::reading;
  if (in_words) add_update(item, source.quote);
  const Closure done = !in_words ? Closure::marked_done : item.sends > 0 ? Closure::answered : Closure::said_done;
  close_item(ledger_of(tx), item, as == Ending::done ? done : Closure::dropped);
  return plan_applied(tx.person, as == Ending::done ? "care.done" : "care.dropped", item, before);
}

Result<Applied> skip_in_series(Transaction& tx, const Item& before, const std::optional<PlanTime>& on,
                               const ChangeSource& source) {
  if (!before.live()) return plan_is_closed(tx.person, before);
  const auto history = changes_to(tx.person, before.public_id(), 1);
  // The reading must not skip a second occurrence for words that have already skipped one.
  const bool repeated = source.reader == Reader::reading && !history.empty() && history[0].turn == source.turn &&
                        history[0].type != AddPlan::kType;
  Item item = before;
  const auto skipped = repeated && !on ? Result<>() : skip_occurrences(tx.person, item, on, source.said_at);
  if (!skipped && !repeated) return tl::unexpected(skipped.error());
  return store_edit(tx, "plan.skipped", item, before, Action::moved);
}

Result<Applied> apply_skip_plan(Transaction& tx, const SkipPlan& skip, const ChangeSource& source) {
  const auto found = ledger_of(tx).named(skip.id);
  const auto item =
      plan_to_change(tx, skip.id, found && found->repeats() ? PlanIntent::alter : PlanIntent::drop, source);
  if (!item) return tl::unexpected(item.error());
  return item->repeats() ? skip_in_series(tx, *item, skip.on, source) : end_plan(tx, *item, Ending::dropped, source);
}

Result<Applied> apply_pause_plan(Transaction& tx, const PausePlan& pause, const ChangeSource& source) {
  const auto before = plan_to_change(tx, pause.id, PlanIntent::drop, source);
  if (!before) return tl::unexpected(before.error());
  if (!before->live()) return plan_is_closed(tx.person, *before);
  if (before->origin != Origin::request) return invalid(tx.person.say("plan.not_a_reminder"));
  Item item = *before;
  return pause_plan(tx.person, item, pause, source.said_at).map([&] {
    return store_edit(tx, "plan.changed", item, *before, Action::moved);
  });
}

Result<Applied> apply_close_plan(Transaction& tx, const ClosePlan& close, const ChangeSource& source) {
  const bool done = close.as == Ending::done;
  const auto before = plan_to_change(tx, close.id, done ? PlanIntent::finish : PlanIntent::drop, source);
  if (!before) return tl::unexpected(before.error());
  const Scope scope = close.scope.value_or(done ? Scope::occurrence : Scope::series);
  if (!before->repeats() || !before->live()) return end_plan(tx, *before, close.as, source);
  if (scope == Scope::series) {
    // Ending a whole series needs more than a word that one occurrence is done.
    return check_plan_grounds(tx.person, *before, PlanIntent::drop, source).map([&] {
      return end_plan(tx, *before, close.as, source);
    });
  }
  if (!done) return skip_in_series(tx, *before, std::nullopt, source);
  Item item = *before;
  return finish_occurrence(tx.person, item, source.said_at).map([&] {
    return store_edit(tx, "plan.done_once", item, *before, Action::moved);
  });
}

/// Puts an earlier state of an item back. What has been sent since stays sent.
Applied put_plan_back(Transaction& tx, const Item& current, Item item) {
  const PersonContext& person = tx.person;
  item.id = current.id;
  const bool sent_since = current.sends > item.sends;
  item.sends = current.sends;
  item.sent_at = current.sent_at;
  if (item.live() && has_timetable(item)) {
    Schedule& schedule = item.schedule;
    if (sent_since) schedule.covered_until = std::max(schedule.covered_until, current.sent_at.value_or(person.now));
    if (item.repeats()) schedule.covered_until = std::max(schedule.covered_until, person.now - 1h);
    for (const Occurrence& each : current.schedule.record) {
      if (sent_since && each.outcome != Outcome::done && each.outcome != Outcome::skipped) record_outcome(item, each);
    }
    follow_timetable(person, item);
  } else if (item.awaits_message() && sent_since && item.due_at <= person.now) {
    item.status = Status::sent;
    item.due_at.reset();
  }
  if (item.status == Status::sent) item.review_at = std::max(item.review_at.value_or(person.now), person.now + Days(1));
  touch_item(person, item);
  if (!current.live()) correct_closing_note(tx, current);
  ledger_of(tx).save(item, Action::updated);
  return plan_applied(person, "plan.restored", item, current);
}

Result<Applied> apply_restore_plan(Transaction& tx, const RestorePlan& restore, const ChangeSource& source) {
  const auto current = ledger_of(tx).named(restore.id);
  if (!current) return invalid(tx.person.say("undo.impossible"));
  if (restore.before) return put_plan_back(tx, *current, *restore.before);
  return end_plan(tx, *current, Ending::dropped, source);
}

Result<Applied> apply_reopen_plan(Transaction& tx, const ReopenPlan& reopen, const ChangeSource& source) {
  const PersonContext& person = tx.person;
  const auto before = plan_to_change(tx, reopen.id, PlanIntent::reopen, source);
  if (!before) return tl::unexpected(before.error());
  Item item = *before;
  if (item.live()) {
    resume_plan(person, item);
    return store_edit(tx, "plan.restored", item, *before, Action::updated);
  }
  // The words that closed it were kept as its last news.
  if ((item.closed_as(Closure::answered) || item.closed_as(Closure::said_done)) && !item.updates.empty())
    item.updates.pop_back();
  item.closure.clear();
  item.due_at = item.was_due_at;
  item.status = item.due_at || item.sends == 0 ? Status::open : Status::sent;
  item.review_at = item.due_at ? item.lapses_at() : person.now + Days(3);
  item.schedule.paused_from = item.schedule.paused_until = {};
  return put_plan_back(tx, *before, item);
}

}  // namespace

void register_plan_changes(Registry& registry) {
  registry.add_change<AddPlan>(apply_add_plan);
  registry.add_change<ChangePlan>(apply_change_plan);
  registry.add_change<SkipPlan>(apply_skip_plan);
  registry.add_change<PausePlan>(apply_pause_plan);
  registry.add_change<ClosePlan>(apply_close_plan);
  registry.add_change<ReopenPlan>(apply_reopen_plan);
  registry.add_change<RestorePlan>(apply_restore_plan);
}

}  // namespace kith::followup
