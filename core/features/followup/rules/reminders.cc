#include "core/features/followup/rules/reminders.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/features/followup/conversation.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/items/when.h"
#include "core/features/followup/plans/plan_changes.h"
#include "core/features/followup/plans/plan_text.h"
#include "core/features/followup/rules/plan_edits.h"
#include "core/features/followup/rules/referents.h"
#include "core/features/followup/rules/repeat_phrase.h"
#include "core/features/followup/rules/request.h"
#include "core/features/followup/rules/scheduled_request.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

constexpr size_t kRequestsNoted = 4;
constexpr size_t kTimesNoted = 3;
constexpr Minutes kZoneCorrectsWithin{10};
constexpr size_t kMostRezoned = 1000;

void leave_to_agent(PersonContext& person, TurnResult& result) {
  result.handed_over = true;
  person.save(kTurnLeftToAgent, person.presence.turn);
}

void note_refusal(PersonContext& person, const Text& message, const Request& request, TurnResult& result) {
  if (request.left) {
    const Gap gap = request.left->gap;
    const std::string words = quote(reminder_text(message.source(request.left->span)), kQuotedMatter);
    const char* entry = gap == Gap::unsure ? "note.maybe_request" : "note.left";
    person.note(ContextNote::Rank::outcome, entry, {{"why", person.say("left." + name(gap), {{"words", words}})}});
  } else if (request.when.error().code == Code::too_large) {
    result.problems.push_back(request.when.error());
    person.note(ContextNote::Rank::outcome, "note.too_many");
  } else {
    result.problems.push_back({Code::invalid_argument, request.time_words + ": " + request.when.error().message});
    person.note(ContextNote::Rank::outcome, "note.bad_time", {{"words", quote(request.time_words, kQuotedMatter)}});
  }
  leave_to_agent(person, result);
}

/// Adds the plans and tells the agent. A plan that is refused is left to the agent, with the reason.
void add_plans(Ledger& ledger, const std::vector<AddPlan>& plans, const Text& message, TurnResult& result) {
  PersonContext& person = ledger.person;
  // These come first, so that they are not the notes left out where room is short.
  for (std::string& warning : delivery_warnings(person))
    person.notes.push_back({ContextNote::Rank::outcome, std::move(warning)});
  const ChangeSource source = ledger.tx.source(Reader::rules, message.original());
  for (const AddPlan& plan : plans) {
    const auto applied = apply_change(ledger.tx, plan, source);
    const auto item = applied ? ledger.named(applied->subject) : std::nullopt;
    if (!applied) {
      result.problems.push_back(applied.error());
      person.note(ContextNote::Rank::outcome, "note.refused",
                  {{"matter", quote(plan.text, kQuotedMatter)}, {"why", applied.error().message}});
      leave_to_agent(person, result);
    }
    if (!item) continue;
    if (result.items.size() < kRequestsNoted) {
      const bool plain = plan.repeat.empty() && !plan.leads && !plan.nag_minutes;
      person.note(ContextNote::Rank::outcome, plain ? "note.reminder_set" : "note.plan_set",
                  {{"matter", quoted_matter(*item)},
                   {"when", person.say_time(item->due_at.value_or(person.now))},
                   {"state", item_state(person, *item, kTimesNoted)}});
    }
    result.items.push_back(*item);
  }
  if (result.items.size() > kRequestsNoted)
    person.note(ContextNote::Rank::outcome, "note.reminders_more", {{"n", std::to_string(result.items.size())}});
  if (!result.items.empty())
    person.note(ContextNote::Rank::outcome, person.reachable() ? "note.confirm" : "note.correct");
}

/// "Nag me until I do it" or "remind me an hour before", said of the reminder that has just been set or sent.
std::optional<ChangePlan> addition_to(const Item& item, const AddPlan& plan, const Text& message) {
  if (plan.nag_minutes && plan.repeat.empty() && read_schedule_words(message.folded()).times.empty())
    return ChangePlan{{.nag_minutes = plan.nag_minutes}, item.public_id(), Scope::series};
  if (!plan.leads || plan.at || item.sends > 0 || item.repeats()) return std::nullopt;
  // A plain reminder still comes at its own time.
  std::vector<Lead> leads = item.is_appointment() ? item.schedule.leads : std::vector{Lead{}};
  leads.insert(leads.end(), plan.leads->begin(), plan.leads->end());
  return ChangePlan{{.leads = leads}, item.public_id()};
}

/// Each time that a reminder's words name, as they read in `zone` at the moment that they were said.
std::vector<std::optional<Moment>> times_as_asked(const PersonContext& person, const Item& item, const Zone& zone) {
  const Present then{item.created_at, zone, person.settings.wakes, person.settings.sleeps};
  std::vector<std::optional<Moment>> times;
  for (const Request& request : read_requests(Text(item.words), then))
    times.push_back(request.time_words == item.time_words ? request.when.value_or(std::nullopt) : std::nullopt);
  const auto alone = read_moment(then, item.time_words);
  times.push_back(alone ? std::optional(*alone) : std::nullopt);
  return times;
}

/// Nothing if the reminder has been moved since, so that its words no longer give its time.
std::optional<Moment> time_in_new_zone(const PersonContext& person, const Item& item, const Zone& old) {
  const auto before = times_as_asked(person, item, old);
  const auto after = times_as_asked(person, item, person.zone());
  for (size_t i = 0; i < before.size() && i < after.size(); ++i) {
    if (before[i] && before[i]->at == item.due_at) return after[i];
  }
  return std::nullopt;
}

}  // namespace

void take_requests(Ledger& ledger, const Text& message, TurnResult& result) {
  PersonContext& person = ledger.person;
  const auto requests = read_requests(message, person.present());
  const auto refused =
      std::find_if(requests.begin(), requests.end(), [](const Request& each) { return each.left || !each.when; });
  if (refused != requests.end()) {
    const bool unsure =
        !phrase("request.plain").in(message.folded()) || (refused->left && refused->left->gap == Gap::unsure);
    if (unsure && speaks_of_plans(message.folded())) return hand_over_rest(person, message, result);
    // With neither a cue nor a time, only the routing model took this for a request.
    const bool cued = phrase("cue.request").in(message.folded()) || phrase("request.cue").in(message.folded());
    if (unsure && !cued && refused->time_words.empty()) return;
    return note_refusal(person, message, *refused, result);
  }
  const std::string before = last_user_line(person);
  std::vector<AddPlan> plans;
  for (const Request& request : requests) {
    // After "they need water every three days", "remind me at 9" asks for more than one reminder.
    if (request.full_text.empty() && read_schedule_words(fold(before)).repeat.says_anything())
      return note_refusal(person, Text(before), {.left = Leftover{Gap::repeat, Text(before).all()}}, result);
    const std::string& text = !request.full_text.empty() ? request.full_text
                              : !before.empty()          ? before
                                                         : message.original();
    plans.push_back({{.text = text, .at = PlanTime::of(**request.when)}, request.time_words});
  }
  add_plans(ledger, plans, message, result);
}

bool take_scheduled_request(Ledger& ledger, const Text& message, TurnResult& result) {
  const PersonContext& person = ledger.person;
  if (!phrase("request.cue").in(message.folded())) return false;
  auto plan = read_scheduled_request(message, person.present());
  const std::string before = last_user_line(person);
  if (plan && plan->text.empty()) {
    const auto focus = items_in_focus(ledger);
    if (!focus.empty() && focus[0].kind == Kind::delegated_task &&
        (just_sent(ledger) || focus[0].touched_turn + 1 >= person.presence.turn)) {
      const auto change = addition_to(focus[0], *plan, message);
      if (change) apply_answer(ledger, *change, focus[0], message, result.answered);
      return change.has_value();
    }
  }
  // The message before may say what the request is about and how often, unless it made a request of its own.
  const bool leans_back = plan ? plan->text.empty() : read_schedule_words(fold(before)).repeat.frequency.has_value();
  if (leans_back && !before.empty() && !phrase("request.cue").in(fold(before))) {
    plan = read_scheduled_request(Text(before + "\n" + message.original()), person.present());
  }
  if (!plan || plan->text.empty()) return false;
  add_plans(ledger, {*plan}, message, result);
  result.route = Route::tracked;
  result.kind = Kind::delegated_task;
  return true;
}

bool take_plan_edits(Ledger& ledger, const Text& message, TurnResult& result) {
  const PlanEdits edits = read_plan_edits(ledger, own_words(message.folded()));
  for (const auto& [item, change] : edits.changes) apply_answer(ledger, change, item, message, result.answered);
  PersonContext& person = ledger.person;
  if (edits.changes.size() > kRequestsNoted)
    person.note(ContextNote::Rank::outcome, "note.changed_more", {{"n", std::to_string(edits.changes.size())}});
  if (edits.partial) {
    person.note(ContextNote::Rank::outcome, "note.plans");
    leave_to_agent(person, result);
  }
  return !edits.changes.empty();
}

void hand_over_rest(PersonContext& person, const Text& message, TurnResult& result) {
  const std::string& folded = message.folded();
  const bool acted =
      result.answered.settled_any() || std::any_of(result.items.begin(), result.items.end(),
                                                   [](const Item& item) { return item.origin == Origin::request; });
  if (result.handed_over || (acted && !changes_many_plans(folded))) return;
  if (speaks_of_plans(folded)) {
    person.note(ContextNote::Rank::outcome, "note.plans");
    leave_to_agent(person, result);
  } else if (might_request(folded)) {
    note_refusal(person, message, {.left = Leftover{Gap::unsure, message.all()}}, result);
  }
}

void set_reminder_text(Item& item, std::string_view words) {
  const std::string text = reminder_text(words);
  item.matter = shorten(one_line(text), kLongestMatter);
  item.full_text = text == item.matter ? "" : text;
}

Strings delivery_warnings(const PersonContext& person) {
  Strings warnings;
  if (!person.reachable()) warnings.push_back(person.say("note.no_route"));
  if (!person.settings.stated.contains("timezone"))
    warnings.push_back(person.say("note.zone_assumed", {{"zone", person.zone().name()}}));
  return warnings;
}

void follow_zone(Ledger& ledger, const Zone& old, bool assumed) {
  PersonContext& person = ledger.person;
  if (old.name() == person.zone().name()) return;
  size_t noted = 0;
  for (Item& item : ledger.live(kMostRezoned)) {
    if (item.origin != Origin::request || !item.awaits_message() || *item.due_at <= person.now) continue;
    if (!assumed && (person.now < item.created_at || person.now > item.created_at + kZoneCorrectsWithin)) continue;
    const auto when = time_in_new_zone(person, item, old);
    const bool moves = when && when->at > person.now && when->at != item.due_at;
    if (moves) move_item(ledger, item, *when, true);
    if (noted++ < kRequestsNoted) {
      person.note(ContextNote::Rank::outcome, moves ? "note.zone_moved" : "note.zone_kept",
                  {{"matter", quoted_matter(item)}, {"when", person.say_time(*item.due_at)}});
    }
  }
}

}  // namespace kith::followup
