#include "core/features/followup/tools.h"

#include "core/features/followup/events/concern.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/items/when.h"
#include "core/features/followup/outgoing.h"
#include "core/features/followup/plans/agenda.h"
#include "core/features/followup/plans/calendar_events.h"
#include "core/features/followup/plans/plan_editing.h"
#include "core/features/followup/plans/plan_text.h"
#include "core/features/followup/plans/timetable.h"
#include "core/features/followup/rules/reminders.h"
#include "core/features/followup/turn.h"
#include "core/outreach/outbox.h"
#include "core/runtime/journal.h"

namespace kith::followup {
namespace {

constexpr size_t kListedByDefault = 50;
constexpr size_t kDecisionsInTool = 20;
constexpr size_t kRemindersAhead = 5;
constexpr Days kAgendaInTool{7};

enum class TrackAction { add, move, snooze, skip, pause, close, drop, reopen, undo, digest, agenda, list, show };
constexpr auto names_of(TrackAction /*unused*/) {
  return names("add", "move", "snooze", "skip", "pause", "close", "drop", "reopen", "undo", "digest", "agenda", "list",
               "show");
}

struct TrackArguments {
  TrackAction action = TrackAction::list;
  std::string id;
  Kind kind = Kind::delegated_task;
  /// These three may be in plain words, so they are read once the person's zone is known.
  std::optional<std::string> when, on, until;
  std::optional<Scope> scope;
  size_t limit = kListedByDefault;
  PlanDetails details;
};

void from_json(const Json& in, TrackArguments& args) {
  args.action = in.at("action").get<TrackAction>();
  args.id = in.value("id", "");
  args.kind = in.value("kind", args.kind);
  args.when = member<std::string>(in, "when");
  args.on = member<std::string>(in, "on");
  args.until = member<std::string>(in, "until");
  args.scope = member<Scope>(in, "scope");
  args.limit = in.value("limit", args.limit);
  args.details = in.get<PlanDetails>();
}

/// Throws the error of a time that cannot be read, which ends the call.
std::optional<PlanTime> time_argument(const PersonContext& person, const std::optional<std::string>& words,
                                      const Item* moving = nullptr) {
  return words ? std::optional(require(read_plan_time(person, *words, moving))) : std::nullopt;
}

/// An item with the times at which it will really be sent.
Json item_result(const PersonContext& person, const Item& item) {
  Json next = Json::array();
  if (item.awaits_message()) next.push_back(person.zone().iso(*item.due_at));
  if (item.awaits_message() && has_timetable(item)) {
    for (const auto& reminder : planned_reminders(person, item, kRemindersAhead)) {
      if (reminder.at != item.due_at) next.push_back(person.zone().iso(reminder.at));
    }
  }
  Json result{{"item", describe(person, item)}, {"next", next}};
  if (item.awaits_message())
    result.update({{"deliverable", person.reachable()}, {"warnings", delivery_warnings(person)}});
  return result;
}

Result<Json> apply_for_tool(Transaction& tx, const Change& change, Reader reader) {
  const auto applied = apply_change(tx, change, tx.source(reader));
  if (!applied) return tl::unexpected(applied.error());
  const auto item = ledger_of(tx).named(applied->subject);
  Json result = item ? item_result(tx.person, *item) : Json::object();
  result[applied->summary.empty() ? "already_set" : "summary"] =
      applied->summary.empty() ? Json(true) : Json(applied->summary);
  return result;
}

Result<Json> add_reminder(Transaction& tx, const TrackArguments& args, Reader reader) {
  const PersonContext& person = tx.person;
  AddPlan add{args.details, args.when.value_or("")};
  add.at = time_argument(person, args.when);
  auto result = apply_for_tool(tx, add, reader);
  if (result && !add.at && add.times.empty() && !result->contains("already_set")) {
    const auto item = ledger_of(tx).named((*result)["item"]["id"].get<std::string>());
    if (item && item->due_at)
      (*result)["warnings"].push_back(person.say("note.time_assumed", {{"when", person.say_time(*item->due_at)}}));
  }
  return result;
}

Result<Json> add_check_in(Transaction& tx, const TrackArguments& args) {
  PersonContext& person = tx.person;
  const std::string& text = args.details.text;
  if (trim(text).empty()) return invalid("text is required for add");
  const auto when = args.when ? std::optional(require(read_when(person, *args.when))) : std::nullopt;
  Item item = read_concern(person, args.kind, Text(text));
  item.language = detect_language(text, item.language);
  item.by_rules = false;
  if (when && args.kind == Kind::sensitive_event) {
    item.event_at = when->at;
    item.precision = when->precision;
    if (item.shape == Shape::trouble) item.shape = Shape::occasion;
  } else if (when) {
    item.due_at = when->at;
  }
  item = keep_concern(ledger_of(tx), item, args.kind != Kind::parked_topic || when);
  Json result = item_result(person, item);
  result.update({{"deliverable", person.reachable()},
                 {"warnings", delivery_warnings(person)},
                 {"needs_consent", item.awaits_message() && !item.has_consent(person.settings)}});
  return result;
}

Result<Item> item_argument(Transaction& tx, const TrackArguments& args) {
  if (args.id.empty()) return invalid("id is required for " + name(args.action));
  auto item = ledger_of(tx).named(args.id);
  if (!item) return fail(Code::not_found, "there is no item " + args.id);
  return std::move(*item);
}

Result<Json> move_for_tool(Transaction& tx, const TrackArguments& args, const Item& item, Reader reader) {
  ChangePlan change{args.details, item.public_id(), args.scope.value_or(Scope::occurrence)};
  change.snooze = args.action == TrackAction::snooze;
  change.on = time_argument(tx.person, args.on);
  change.at = time_argument(tx.person, args.when, &item);
  const bool alters = !change.text.empty() || !change.repeat.empty() || !change.times.empty() || !change.zone.empty() ||
                      change.nag_minutes || change.nag_overnight || change.leads;
  if (!change.at && !alters) return invalid("when is required for " + name(args.action));
  return apply_for_tool(tx, change, reader);
}

Json show_item(const PersonContext& person, const Item& item) {
  Json why = Json::array();
  for (const auto& decision : outreach::decisions(person, item.public_id(), kDecisionsInTool)) {
    why.push_back({{"at", person.zone().iso(decision.at)},
                   {"reason", decision.reason},
                   {"until", decision.until ? Json(person.zone().iso(*decision.until)) : Json()}});
  }
  return {{"item", describe(person, item, true)}, {"why", why}};
}

/// The agent may take back changes to plans only, since undoing a setting could turn a consent on again.
Result<Json> undo_for_tool(Transaction& tx, const std::string& id) {
  const auto entries = changes_to_undo(tx.person, id);
  if (entries.empty() || !entries.front().type.starts_with(AddPlan::kType))
    return invalid(tx.person.say("undo.nothing"));
  Strings summaries;
  for (const JournalEntry& entry : entries) summaries.push_back(require(undo_change(tx, entry)).summary);
  return Json{{"summary", join(summaries, "\n")}};
}

Json agenda_for_tool(Transaction& tx, const TrackArguments& args) {
  const PersonContext& person = tx.person;
  const auto day_of = [&](const std::optional<std::string>& words, LocalDay usual) {
    const auto time = time_argument(person, words);
    return time ? person.zone().day(require(place_plan_time(*time, person.zone(), person.now, {})).at) : usual;
  };
  const LocalDay first = day_of(args.when, person.today());
  const LocalDay last = day_of(args.until, first + kAgendaInTool);
  Json entries = Json::array();
  for (const AgendaEntry& entry : read_agenda(tx, first, last)) {
    if (entries.size() == args.limit) break;
    entries.push_back(
        {{"at", person.zone().iso(entry.at)}, {"overdue", entry.overdue}, {"item", describe(person, entry.item)}});
  }
  Json agenda{{"agenda", entries}};
  for (const CalendarEvent& event : coming_calendar_events(person, first, last)) {
    if (agenda["calendar"].size() < args.limit) agenda["calendar"].push_back(calendar_line(person, event));
  }
  return agenda;
}

Result<Json> track(Transaction& tx, const TrackArguments& args, Reader reader) {
  const PersonContext& person = tx.person;
  const auto with_item = [&](const auto& act) { return item_argument(tx, args).and_then(act); };
  const auto apply = [&](const Change& change) {
    return with_item([&](const Item& /*item*/) { return apply_for_tool(tx, change, reader); });
  };
  switch (args.action) {
    case TrackAction::add:
      return args.kind == Kind::delegated_task ? add_reminder(tx, args, reader) : add_check_in(tx, args);
    case TrackAction::move:
    case TrackAction::snooze: return with_item([&](const Item& item) { return move_for_tool(tx, args, item, reader); });
    case TrackAction::skip: return apply(SkipPlan{args.id, time_argument(person, args.on ? args.on : args.when)});
    case TrackAction::pause:
      return apply(PausePlan{args.id, time_argument(person, args.when), time_argument(person, args.until)});
    case TrackAction::close: return apply(ClosePlan{args.id, Ending::done, args.scope});
    case TrackAction::drop: return apply(ClosePlan{args.id, Ending::dropped, args.scope});
    case TrackAction::reopen: return apply(ReopenPlan{args.id});
    case TrackAction::undo: return undo_for_tool(tx, args.id);
    case TrackAction::digest:
      return apply_for_tool(
          tx, args.when == "off" ? SetDigest{false, {}} : SetDigest{true, time_argument(person, args.when)}, reader);
    case TrackAction::agenda: return agenda_for_tool(tx, args);
    case TrackAction::list:
      return Json{{"items", describe_all(person, ledger_of(tx).live(args.limit))}, {"counts", ledger_of(tx).counts()}};
    case TrackAction::show:
      return item_argument(tx, args).map([&](const Item& item) { return show_item(person, item); });
  }
  return invalid("there is no such action");
}

Result<Json> track_tool(const ToolCall& call, const TrackArguments& args) {
  return call.transact([&](Transaction& tx) { return track(tx, args, call.reader()); });
}

Result<Json> candidates_tool(const ToolCall& call, NoArguments /*none*/) {
  return call.transact([](Transaction& tx) {
    process_candidates(ledger_of(tx));
    Json promoted = Json::array();
    for (const auto& change : ledger_of(tx).changes) {
      if (change.action == Action::promoted) promoted.push_back(describe(tx.person, change.item));
    }
    return Json{{"promoted", promoted}, {"candidates", describe_all(tx.person, ledger_of(tx).candidates())}};
  });
}

}  // namespace

Json describe_all(const PersonContext& person, const std::vector<Item>& items) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(describe(person, item));
  return all;
}

Result<Json> render_item(Transaction& tx, const std::string& id) {
  const auto item = ledger_of(tx).named(id);
  if (!item) return fail(Code::not_found, "there is no item " + id);
  return Json{{"text", draft_message(tx.person, *item).builtin},
              {"kind", item->kind},
              {"item", describe(tx.person, *item, true)}};
}

Result<Json> complete_item(Transaction& tx, const std::string& id) {
  return apply_for_tool(tx, ClosePlan{id, Ending::done, std::nullopt}, Reader::user);
}

void register_tools(Registry& registry) {
  registry.add_tool<TrackArguments>("kith_track", track_tool);
  registry.add_tool<NoArguments>("process_candidate_buffer", candidates_tool);
}

}  // namespace kith::followup
