#include "core/engine/commands.h"
#include "core/engine/tools.h"
#include "core/followup/concern.h"
#include "core/followup/lifecycle.h"
#include "core/followup/reminders.h"
#include "core/followup/turn.h"
#include "core/followup/when.h"
#include "core/language/terms.h"
#include "core/outreach/outbox.h"

namespace kith {
namespace {

constexpr size_t kListedByDefault = 50;

Json describe_all(const Scene& scene, const std::vector<followup::Item>& items) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(describe(scene, item));
  return all;
}

/// The result for an item whose time was just set, with what the agent must not leave unsaid.
Json planned_item(const Scene& scene, const followup::Item& item) {
  return {{"item", describe(scene, item)},
          {"deliverable", scene.reachable()},
          {"warnings", followup::delivery_warnings(scene)}};
}

/// The reminder that Kith has just made of the user's own words, which an agent may try to set again.
std::optional<followup::Item> set_this_turn(const Visit& visit, const followup::Item& item,
                                            std::optional<Moment> when) {
  for (auto& known : visit.ledger.recent(8)) {
    const bool fresh =
        known.touched_turn == visit.scene.presence.turn && known.created_at == visit.scene.presence.spoke_at;
    const bool alike = shared_terms(known.terms(), item.terms()) * 2 > item.terms().size();
    if (fresh && known.origin == followup::Origin::request && alike && (!when || when->at == known.due_at))
      return known;
  }
  return std::nullopt;
}

Result<Json> add_item(Visit& visit, const Call& call, std::optional<Moment> when) {
  Scene& scene = visit.scene;
  const std::string text = call.text("text");
  if (trim(text).empty()) return invalid("text is required for add");
  const auto kind = call.args.value("kind", followup::Kind::delegated_task);
  followup::Item item = followup::read_concern(scene, kind, Text(text));
  item.language = detect_language(text, item.language);
  if (kind == followup::Kind::delegated_task) {
    followup::set_reminder_text(item, text);
    item.time_words = when ? call.text("when") : "";
    if (const auto known = call.caller.role == Role::agent ? set_this_turn(visit, item, when) : std::nullopt) {
      Json result = planned_item(scene, *known);
      result["already_set"] = true;
      return result;
    }
    open_request(visit.ledger, item, when.value_or(Moment{followup::default_reminder_time(scene), Precision::vague}));
    Json result = planned_item(scene, item);
    if (!when) result["warnings"].push_back(scene.say("note.time_assumed", {{"when", scene.say_time(*item.due_at)}}));
    return result;
  }
  if (when && kind == followup::Kind::sensitive_event) {
    item.event_at = when->at;
    item.precision = when->precision;
    if (item.shape == followup::Shape::trouble) item.shape = followup::Shape::occasion;
  } else if (when) {
    item.due_at = when->at;
  }
  item = followup::keep_concern(visit.ledger, item, kind != followup::Kind::parked_topic || when);
  Json result = planned_item(scene, item);
  result["needs_consent"] = item.awaits_message() && !item.has_consent(scene.settings);
  return result;
}

Json show_item(const Scene& scene, const followup::Item& item) {
  Json why = Json::array();
  for (const auto& decision : outreach::decisions(scene, item.public_id(), 20)) {
    why.push_back({{"at", scene.zone().iso(decision.at)},
                   {"reason", decision.reason},
                   {"until", decision.until ? Json(scene.zone().iso(*decision.until)) : Json()}});
  }
  return {{"item", describe(scene, item, true)}, {"why", why}};
}

Result<Json> change_item(Visit& visit, const Call& call, const std::string& action) {
  if (!call.args.contains("id")) return invalid("id is required for " + action);
  auto item = visit.item_of(call.text("id"));
  if (!item) return fail(Code::not_found, "there is no item " + call.text("id"));
  if (action == "show") return show_item(visit.scene, *item);
  if (action == "move") {
    if (!call.args.contains("when")) return invalid("when is required for move");
    const auto when = followup::read_when(visit.scene, call.text("when"), &*item);
    if (!when) return tl::unexpected(when.error());
    move_item(visit.ledger, *item, *when,
              item->origin == followup::Origin::request || item->kind != followup::Kind::sensitive_event);
  } else if (item->live()) {
    close_item(visit.ledger, *item, action == "close" ? followup::Closure::marked_done : followup::Closure::dropped);
  }
  return action == "move" ? planned_item(visit.scene, *item) : Json{{"item", describe(visit.scene, *item)}};
}

}  // namespace

Result<Json> track_tool(const Call& call) {
  return call.visit([&](Visit& visit) -> Result<Json> {
    const std::string action = call.text("action");
    if (action == "list") {
      return Json{{"items", describe_all(visit.scene, visit.ledger.live(call.args.value("limit", kListedByDefault)))},
                  {"counts", visit.ledger.counts()}};
    }
    if (action != "add") return change_item(visit, call, action);
    if (!call.args.contains("when")) return add_item(visit, call, std::nullopt);
    return followup::read_when(visit.scene, call.text("when")).and_then([&](Moment when) {
      return add_item(visit, call, when);
    });
  });
}

Result<Json> candidates_tool(const Call& call) {
  return call.visit([](Visit& visit) {
    followup::process_candidates(visit.ledger);
    Json promoted = Json::array();
    for (const auto& change : visit.ledger.changes) {
      if (change.action == followup::Action::promoted) promoted.push_back(describe(visit.scene, change.item));
    }
    return Json{{"promoted", promoted}, {"candidates", describe_all(visit.scene, visit.ledger.candidates())}};
  });
}

Result<Json> setup_tool(const Call& call) {
  const auto changes = check_settings(call.args);
  if (!changes) return tl::unexpected(changes.error());
  return call.visit([&](Visit& visit) {
    visit.change_settings(*changes);
    return Json{{"settings", visit.scene.settings.describe()}, {"missing", visit.scene.settings.missing()}};
  });
}

Result<Json> status_tool(const Call& call) {
  return call.visit([](Visit& visit) {
    const Scene& scene = visit.scene;
    Json sent = Json::array();
    for (const auto& send : outreach::recent_sends(scene, 5)) {
      sent.push_back({{"at", scene.zone().iso(send.at)},
                      {"kind", send.kind},
                      {"text", send.text},
                      {"outcome", send.outcome},
                      {"answered", send.answered}});
    }
    return Json{{"counts", visit.ledger.counts()},
                {"items", describe_all(scene, visit.ledger.live(kListedByDefault))},
                {"sent", sent},
                {"timezone", scene.zone().name()},
                {"proactive_care", scene.settings.check_ins},
                {"text", status_text(visit)}};
  });
}

}  // namespace kith
