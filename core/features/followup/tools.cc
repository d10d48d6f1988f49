#include "core/features/followup/tools.h"

#include "core/features/followup/concern.h"
#include "core/features/followup/lifecycle.h"
#include "core/features/followup/outgoing.h"
#include "core/features/followup/reminders.h"
#include "core/features/followup/turn.h"
#include "core/features/followup/when.h"
#include "core/language/terms.h"
#include "core/outreach/outbox.h"

namespace kith::followup {
namespace {

constexpr size_t kListedByDefault = 50;

/// The result for an item whose time was just set, with what the agent must not leave unsaid.
Json planned_item(const PersonContext& person, const Item& item) {
  return {
      {"item", describe(person, item)}, {"deliverable", person.reachable()}, {"warnings", delivery_warnings(person)}};
}

/// The reminder that Kith has just made of the user's own words, which an agent may try to set again.
std::optional<Item> set_this_turn(Transaction& tx, const Item& item, std::optional<Moment> when) {
  for (auto& known : ledger_of(tx).recent(8)) {
    const bool fresh = known.touched_turn == tx.person.presence.turn && known.created_at == tx.person.presence.spoke_at;
    const bool alike = shared_terms(known.terms(), item.terms()) * 2 > item.terms().size();
    if (fresh && known.origin == Origin::request && alike && (!when || when->at == known.due_at)) return known;
  }
  return std::nullopt;
}

Result<Json> add_item(Transaction& tx, const ToolCall& call, std::optional<Moment> when) {
  PersonContext& person = tx.person;
  const std::string text = call.text("text");
  if (trim(text).empty()) return invalid("text is required for add");
  const auto kind = call.args.value("kind", Kind::delegated_task);
  Item item = read_concern(person, kind, Text(text));
  item.language = detect_language(text, item.language);
  if (kind == Kind::delegated_task) {
    set_reminder_text(item, text);
    item.time_words = when ? call.text("when") : "";
    if (const auto known = call.caller.role == Role::agent ? set_this_turn(tx, item, when) : std::nullopt) {
      Json result = planned_item(person, *known);
      result["already_set"] = true;
      return result;
    }
    open_request(ledger_of(tx), item, when.value_or(Moment{default_reminder_time(person), Precision::vague}));
    Json result = planned_item(person, item);
    if (!when) result["warnings"].push_back(person.say("note.time_assumed", {{"when", person.say_time(*item.due_at)}}));
    return result;
  }
  if (when && kind == Kind::sensitive_event) {
    item.event_at = when->at;
    item.precision = when->precision;
    if (item.shape == Shape::trouble) item.shape = Shape::occasion;
  } else if (when) {
    item.due_at = when->at;
  }
  item = keep_concern(ledger_of(tx), item, kind != Kind::parked_topic || when);
  Json result = planned_item(person, item);
  result["needs_consent"] = item.awaits_message() && !item.has_consent(person.settings);
  return result;
}

Json show_item(const PersonContext& person, const Item& item) {
  Json why = Json::array();
  for (const auto& decision : outreach::decisions(person, item.public_id(), 20)) {
    why.push_back({{"at", person.zone().iso(decision.at)},
                   {"reason", decision.reason},
                   {"until", decision.until ? Json(person.zone().iso(*decision.until)) : Json()}});
  }
  return {{"item", describe(person, item, true)}, {"why", why}};
}

Result<Json> change_item(Transaction& tx, const ToolCall& call, const std::string& action) {
  if (!call.args.contains("id")) return invalid("id is required for " + action);
  auto item = ledger_of(tx).named(call.text("id"));
  if (!item) return fail(Code::not_found, "there is no item " + call.text("id"));
  if (action == "show") return show_item(tx.person, *item);
  if (action == "move") {
    if (!call.args.contains("when")) return invalid("when is required for move");
    const auto when = read_when(tx.person, call.text("when"), &*item);
    if (!when) return tl::unexpected(when.error());
    move_item(ledger_of(tx), *item, *when, item->origin == Origin::request || item->kind != Kind::sensitive_event);
  } else if (item->live()) {
    close_item(ledger_of(tx), *item, action == "close" ? Closure::marked_done : Closure::dropped);
  }
  return action == "move" ? planned_item(tx.person, *item) : Json{{"item", describe(tx.person, *item)}};
}

Result<Json> track_tool(const ToolCall& call) {
  return call.transact([&](Transaction& tx) -> Result<Json> {
    const std::string action = call.text("action");
    if (action == "list") {
      return Json{{"items", describe_all(tx.person, ledger_of(tx).live(call.args.value("limit", kListedByDefault)))},
                  {"counts", ledger_of(tx).counts()}};
    }
    if (action != "add") return change_item(tx, call, action);
    if (!call.args.contains("when")) return add_item(tx, call, std::nullopt);
    return read_when(tx.person, call.text("when")).and_then([&](Moment when) { return add_item(tx, call, when); });
  });
}

Result<Json> candidates_tool(const ToolCall& call) {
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
  auto item = ledger_of(tx).named(id);
  if (!item) return fail(Code::not_found, "there is no item " + id);
  if (item->live()) close_item(ledger_of(tx), *item, Closure::marked_done);
  return Json{{"item", describe(tx.person, *item)}};
}

void register_tools(Registry& registry) {
  registry.add_tool<NoArguments>("kith_track", [](const ToolCall& call, NoArguments) { return track_tool(call); });
  registry.add_tool<NoArguments>("process_candidate_buffer",
                                 [](const ToolCall& call, NoArguments) { return candidates_tool(call); });
}

}  // namespace kith::followup
