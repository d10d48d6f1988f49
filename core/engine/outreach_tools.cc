#include "core/engine/routes.h"
#include "core/engine/tools.h"
#include "core/engine/turn.h"
#include "core/engine/upkeep.h"
#include "core/followup/lifecycle.h"
#include "core/language/phrases.h"
#include "core/outreach/dispatch.h"
#include "core/outreach/guard.h"
#include "core/outreach/holds.h"
#include "core/outreach/tickets.h"

namespace kith {
namespace {

constexpr size_t kDueByDefault = 20;
constexpr size_t kItemsOfATurn = 20;

/// The last ticket in the text, since a host may put recent conversation before a job's message.
std::string ticket_in(const std::string& text) {
  const auto found = phrase("host.ticket").find_all(text);
  return found.empty() ? text : std::string(found.back()["ticket"]);
}

Json fire_ticket(Engine& engine, const std::string& code, const std::string& job) {
  Json silence{{"text", nullptr}, {"ticket", code}};
  std::optional<outreach::Ticket> ticket;
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    ticket = outreach::find_ticket(db, code);
    // A copy of the ticket in some other job would deliver somewhere else.
    if (ticket && !job.empty() && !ticket->job.empty() && ticket->job != job) ticket.reset();
    if (!ticket) return;
    outreach::mark_claimed(db, code, now);
    // The report names only the job, whose id may not have come back when it was added.
    if (!job.empty()) outreach::mark_added(db, code, job);
  });
  if (!ticket) return silence;
  if (ticket->person.empty()) {
    run_upkeep(engine);
    return silence;
  }
  const auto reachable = [&](const Visit& visit) { return route_of(visit.scene.db, ticket->person) == ticket->route; };
  outreach::Claim claim;
  engine.visit(ticket->person, [&](Visit& visit) {
    if (outreach::send_of_ticket(visit.scene, code)) {
      // A job carries one message. This second run stays silent, which the host reports as not delivered, and that
      // must not be taken for a failure of the first.
      outreach::report_outcome(visit.scene, visit, code, outreach::Outcome::uncertain);
    } else if (reachable(visit)) {
      claim = outreach::claim_due(visit.scene, visit, code);
    }
  });
  if (claim.pieces.empty()) return silence;

  std::optional<std::string> answer;
  if (claim.question && engine.host().has_model()) {
    if (auto words = engine.host().complete(*claim.question)) answer = std::move(*words);
  }
  std::optional<outreach::Send> send;
  engine.visit(ticket->person, [&](Visit& visit) {
    if (reachable(visit)) send = outreach::hand_over(visit.scene, visit, claim, answer);
    if (send) silence["at"] = visit.scene.zone().iso(send->at);
  });
  if (send) silence.update({{"text", send->text}, {"kind", send->kind}, {"person", ticket->person}});
  return silence;
}

Json finish_ticket(Engine& engine, const std::string& code, outreach::Outcome outcome) {
  std::optional<outreach::Ticket> ticket;
  engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    ticket = outreach::find_ticket(db, code);
    if (!ticket) ticket = outreach::ticket_of_job(db, code);
    // An unclaimed ticket stays, for the reconciler to find that its job has gone.
    if (ticket && ticket->claimed_at) outreach::drop_ticket(db, ticket->ticket);
  });
  if (ticket && !ticket->person.empty()) {
    engine.visit(ticket->person,
                 [&](Visit& visit) { outreach::report_outcome(visit.scene, visit, ticket->ticket, outcome); });
  }
  return {{"known", ticket.has_value()}};
}

/// Whether the user's last message, or the agent in answering it, planned a message that Kith can deliver.
bool planned_this_turn(const Visit& visit) {
  const Scene& scene = visit.scene;
  const Instant began = scene.load_as<LastTurn>("turn").at;
  const auto items = visit.ledger.recent(kItemsOfATurn);
  return scene.reachable() && std::any_of(items.begin(), items.end(), [&](const followup::Item& item) {
           return item.touched_at >= began && item.awaits_message() && item.has_consent(scene.settings);
         });
}

/// The host knows only of the agent's own jobs, so it contradicts a reply that confirms a reminder of Kith's. Where
/// nothing was planned its note is true, and stays.
std::string without_false_denial(const Call& call) {
  std::string text = call.text("text");
  const Pattern& denial = phrase("host.unscheduled_note");
  if (!denial.in(text)) return text;
  call.engine.look(*call.caller.person, [&](Visit& visit) {
    if (planned_this_turn(visit)) text = denial.replace(text, "");
  });
  return text;
}

/// `render` and `complete` take either a ticket, from the host, or an item's id.
Result<Json> with_item(const Call& call, const std::function<Json(Visit&, followup::Item&)>& work) {
  if (call.args.contains("ticket")) return fail(Code::forbidden, "only the host may use a ticket");
  if (!call.args.contains("id")) return invalid("id is required");
  return call.visit([&](Visit& visit) -> Result<Json> {
    auto item = visit.item_of(call.text("id"));
    if (!item) return fail(Code::not_found, "there is no item " + call.text("id"));
    return work(visit, *item);
  });
}

}  // namespace

Result<Json> due_tool(const Call& call) {
  return call.visit([&](Visit& visit) {
    const Scene& scene = visit.scene;
    Json result{{"due", Json::array()}, {"held", Json::array()}};
    for (const auto& proposal : outreach::proposals_due(scene, scene.now, call.args.value("limit", kDueByDefault))) {
      const auto item = visit.item_of(proposal.subject);
      Json entry =
          item ? describe(scene, *item) : Json{{"id", proposal.subject}, {"due_at", scene.zone().iso(proposal.due_at)}};
      const auto hold = outreach::find_hold(scene, proposal);
      if (hold)
        entry.update(
            {{"reason", hold->reason}, {"until", hold->until ? Json(scene.zone().iso(*hold->until)) : Json()}});
      result[hold ? "held" : "due"].push_back(std::move(entry));
    }
    return result;
  });
}

Result<Json> render_tool(const Call& call) {
  if (call.caller.role == Role::host && call.args.contains("ticket")) {
    return fire_ticket(call.engine, ticket_in(call.text("ticket")), call.text("job"));
  }
  return with_item(call, [](Visit& visit, const followup::Item& item) {
    return Json{{"text", visit.draft(item).builtin}, {"kind", item.kind}, {"item", describe(visit.scene, item, true)}};
  });
}

Result<Json> complete_tool(const Call& call) {
  if (call.caller.role == Role::host && call.args.contains("ticket")) {
    return finish_ticket(call.engine, call.text("ticket"), call.args.value("outcome", outreach::Outcome::uncertain));
  }
  return with_item(call, [](Visit& visit, followup::Item& item) {
    if (item.live()) close_item(visit.ledger, item, followup::Closure::marked_done);
    return Json{{"item", describe(visit.scene, item)}};
  });
}

Result<Json> guard_tool(const Call& call) {
  Strings forbidden;
  const bool reply = call.text("mode") == "reply";
  if (!reply)
    call.engine.visit(*call.caller.person, [&](Visit& visit) { forbidden = visit.scene.settings.forbidden_emoji; });
  const auto guarded =
      reply ? outreach::guard_reply(without_false_denial(call)) : outreach::guard_message(call.text("text"), forbidden);
  return Json{{"allow", guarded.allow}, {"text", guarded.text}, {"reasons", guarded.reasons}};
}

}  // namespace kith
