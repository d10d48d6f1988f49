// What happens when one of Kith's jobs fires, and when the host reports what became of it.
#include "core/app/reading/brief.h"
#include "core/app/reading/reading.h"
#include "core/app/services.h"
#include "core/app/upkeep.h"
#include "core/app/wake_up.h"
#include "core/features/followup/plans/buttons.h"
#include "core/features/followup/tools.h"
#include "core/language/phrases.h"
#include "core/outreach/dispatch.h"
#include "core/outreach/tickets.h"
#include "core/runtime/message_sources.h"
#include "core/runtime/routes.h"

namespace kith {
namespace {

/// `render` and `complete` take either a ticket, from the host, or an item's id.
struct DeliveryArguments {
  std::optional<std::string> ticket, id;
  /// The host's id of the job that holds the ticket.
  std::string job;
  outreach::Outcome outcome = outreach::Outcome::uncertain;
};
KITH_JSON(DeliveryArguments, ticket, id, job, outcome)

/// How many due proposals are examined. If more than this are due at once, one of them is always a reminder.
constexpr size_t kDueLookedAt = 20;

/// The last ticket in the text, since a host may put recent conversation before a job's message.
std::string ticket_in(const std::string& text) {
  const auto found = phrase("host.ticket").find_all(text);
  return found.empty() ? text : std::string(found.back()["ticket"]);
}

/// Records that the job has reached Kith. Nothing means that the ticket is unknown, or belongs to another job.
std::optional<outreach::Ticket> claim_ticket(Runtime& runtime, const std::string& code, const std::string& job) {
  std::optional<outreach::Ticket> ticket;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    ticket = outreach::find_ticket(db, code);
    // A copy of the ticket in some other job would deliver somewhere else.
    if (ticket && !job.empty() && !ticket->job.empty() && ticket->job != job) ticket.reset();
    if (!ticket) return;
    outreach::mark_claimed(db, code, now);
    // The report names only the job, whose id may not have come back when it was added.
    if (!job.empty()) outreach::mark_added(db, code, job);
  });
  return ticket;
}

/// A check-in or a greeting waits for the reading, which may show that it should not go. A reminder never waits.
void read_before_unasked_message(Runtime& runtime, const std::string& person_id) {
  bool wanted = false;
  runtime.preview(person_id, [&](Transaction& tx) {
    const PersonContext& person = tx.person;
    if (person.presence.spoke_at > person.now - person.settings.conversation_gap) return;
    const auto due = outreach::proposals_due(person, person.now, kDueLookedAt);
    wanted = !due.empty() && !is_reminder(due.front().purpose) &&
             std::any_of(due.begin(), due.end(), [](const auto& proposal) {
               return proposal.consented && proposal.purpose >= outreach::Purpose::check_in;
             });
  });
  if (wanted) reading::read_now(runtime, person_id, reading::Urgency::soon);
}

/// Adds what the model is told about the user. A reminder needs only its own words, so it gets no brief.
void add_brief(Runtime& runtime, const std::string& person_id, outreach::Lease& lease) {
  const outreach::DueMessage& message = lease.messages.front();
  if (is_reminder(message.proposal.purpose)) return;
  const std::string& words = message.draft.matter.empty() ? message.draft.search_words : message.draft.matter;
  lease.brief = build_brief(runtime, {person_id, BriefRequest::Purpose::wording, words}).text;
  lease.question->prompt.insert(0, lease.brief);
}

/// Decides afresh what is due, has it worded, and hands it over. The result's `text` is null if nothing goes.
Json fire_ticket(Runtime& runtime, const std::string& code, const std::string& job) {
  Json result{{"text", nullptr}, {"ticket", code}};
  const auto ticket = claim_ticket(runtime, code, job);
  if (!ticket) return result;
  const std::string& person_id = ticket->person_id;
  if (person_id.empty()) {
    run_upkeep(runtime);
    return result;
  }
  if (runtime.host().has_model()) read_before_unasked_message(runtime, person_id);

  const auto reachable = [&](const Transaction& tx) { return route_of(tx.person.db, person_id) == ticket->route; };
  outreach::Lease lease;
  runtime.transact(person_id, [&](Transaction& tx) {
    MessageSources sources(tx);
    if (outreach::send_of_ticket(tx.person, code)) {
      // A job carries one message. This second run stays silent, which the host reports as not delivered, and that
      // must not be taken for a failure of the first.
      outreach::report_outcome(tx.person, sources, code, outreach::Outcome::uncertain);
    } else if (reachable(tx)) {
      lease = outreach::lease_due(tx.person, sources, code);
    }
  });
  if (lease.messages.empty()) return result;

  std::optional<std::string> wording;
  if (lease.question && runtime.host().has_model()) {
    add_brief(runtime, person_id, lease);
    if (auto words = runtime.host().complete(*lease.question)) wording = std::move(*words);
  }
  runtime.transact(person_id, [&](Transaction& tx) {
    MessageSources sources(tx);
    const auto send = reachable(tx) ? outreach::hand_over(tx.person, sources, lease, wording) : std::nullopt;
    if (!send) return;
    result.update({{"text", send->text},
                   {"kind", send->kind},
                   {"tone", send->gentle ? "gentle" : "usual"},
                   {"person", person_id},
                   {"at", tx.person.zone().iso(send->at)}});
    if (Json buttons = followup::offer_buttons(tx, *send); !buttons.empty())
      result.update({{"buttons", std::move(buttons)}, {"route", ticket->route}});
  });
  return result;
}

Json finish_ticket(Runtime& runtime, const std::string& code, outreach::Outcome outcome) {
  std::optional<outreach::Ticket> ticket;
  runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    ticket = outreach::find_ticket(db, code);
    if (!ticket) ticket = outreach::ticket_of_job(db, code);
    // An unclaimed ticket stays, for the reconciler to find that its job has gone.
    if (ticket && ticket->claimed_at) outreach::drop_ticket(db, ticket->ticket);
  });
  if (ticket && !ticket->person_id.empty()) {
    runtime.transact(ticket->person_id, [&](Transaction& tx) {
      MessageSources sources(tx);
      outreach::report_outcome(tx.person, sources, ticket->ticket, outcome);
    });
  }
  return {{"known", ticket.has_value()}};
}

Result<Json> act_on_item(const ToolCall& call, const DeliveryArguments& args,
                         Result<Json> (*act)(Transaction&, const std::string&)) {
  if (args.ticket) return fail(Code::forbidden, "only the host may use a ticket");
  if (!args.id) return invalid("id is required");
  return call.transact([&](Transaction& tx) { return act(tx, *args.id); });
}

Result<Json> render_tool(const ToolCall& call, const DeliveryArguments& args) {
  if (call.caller.role != Role::host || !args.ticket) return act_on_item(call, args, followup::render_item);
  return with_wake_up(call.runtime, [&] { return fire_ticket(call.runtime, ticket_in(*args.ticket), args.job); });
}

Result<Json> complete_tool(const ToolCall& call, const DeliveryArguments& args) {
  if (call.caller.role != Role::host || !args.ticket) return act_on_item(call, args, followup::complete_item);
  return finish_ticket(call.runtime, *args.ticket, args.outcome);
}

}  // namespace

void register_delivery(Runtime& runtime) {
  runtime.registry().add_tool<DeliveryArguments>("render", render_tool);
  runtime.registry().add_tool<DeliveryArguments>("complete", complete_tool);
}

}  // namespace kith
