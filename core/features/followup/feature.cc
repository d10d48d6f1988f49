#include "core/features/followup/feature.h"

#include "core/features/followup/commands.h"
#include "core/features/followup/conversation.h"
#include "core/features/followup/events/events.h"
#include "core/features/followup/items/forgetting.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/items/trace.h"
#include "core/features/followup/outgoing.h"
#include "core/features/followup/page.h"
#include "core/features/followup/plans/agenda.h"
#include "core/features/followup/plans/buttons.h"
#include "core/features/followup/plans/digest.h"
#include "core/features/followup/plans/plan_changes.h"
#include "core/features/followup/rules/classifier.h"
#include "core/features/followup/rules/reminders.h"
#include "core/features/followup/tools.h"
#include "core/features/followup/turn.h"
#include "core/language/phrases.h"
#include "core/runtime/settings_change.h"

namespace kith::followup {
namespace {

Gravity gravity_of(const TurnResult& turn) {
  if (turn.route != Route::tracked || (turn.kind != Kind::sensitive_event && turn.kind != Kind::watchful_state))
    return Gravity::light;
  const bool dated = !turn.items.empty() && turn.items.front().stage == Stage::hook && turn.items.front().event_at;
  return dated ? Gravity::event_ahead : Gravity::trouble;
}

void read_by_rule(Transaction& tx, const Text& message, TurnOutcome& outcome) {
  PersonContext& person = tx.person;
  if (kCheckInOffer.accepts_answer(person) && phrase("reply.offer").in(fold(last_agent_line(person))) &&
      phrase("reply.yes").is(message.folded())) {
    apply_spoken_settings(tx, {{"proactive_care", true}}, message, outcome);
  }
  TurnResult turn;
  if (outcome.possible_risk) {
    // No item is made from a message that may show a risk, so that no check-in can quote it.
    const Label label = classify_message(message.folded()).label;
    turn = {.route = route_of(label), .kind = kind_of(label)};
  } else {
    turn = follow_turn(ledger_of(tx), message, outcome.about_settings, outcome.reply_to);
  }
  outcome.route = turn.route;
  outcome.kind = turn.kind;
  outcome.gravity = gravity_of(turn);
  outcome.handed_over |= turn.handed_over;
  outcome.problems = turn.problems;
  for (const Item& item : turn.items) {
    if (item.stage == Stage::hook) outcome.hooks.push_back(describe(person, item));
  }
  for (const Item& item : turn.answered.closed) outcome.closed.push_back(item.public_id());
  for (const Item& item : turn.answered.moved) outcome.moved.push_back(item.public_id());
}

/// A parked topic comes up by itself, so its review needs a job. A transaction begins by reviewing what is due.
class Reviews final : public BackgroundWork {
 public:
  std::optional<Instant> next_due(store::Database& db) override { return next_review(db); }

  void run(Runtime& runtime) override {
    Strings people;
    runtime.with_database(
        [&](store::Database& db, Instant now, Random& /*random*/) { people = people_to_review(db, now); });
    for (const auto& person_id : people) runtime.transact(person_id, [](Transaction& /*tx*/) {});
  }
};

class TraceFiles final : public PersonalFiles {
 public:
  Json export_files(Runtime& runtime, const std::string& person_id) override {
    return read_traces(runtime.folders().workspace_of(person_id));
  }
  void restore_files(Runtime& runtime, const std::string& person_id, const Json& files) override {
    if (!files.is_null()) write_traces(runtime.folders().workspace_of(person_id), files.get<Traces>());
  }
  void remove_files(Runtime& runtime, const std::string& person_id) override {
    remove_traces(runtime.folders().workspace_of(person_id));
  }
};

void subscribe_to_events(Registry& registry) {
  registry.subscribe<TransactionBegan>([](Transaction& tx, const TransactionBegan& /*event*/) {
    review_items(ledger_of(tx));
    plan_messages(tx);
  });
  registry.subscribe<TransactionEnding>([](Transaction& tx, const TransactionEnding& /*event*/) { plan_messages(tx); });
  registry.subscribe<UserMessage>([](Transaction& tx, const UserMessage& message) {
    if (message.outcome.crisis || message.outcome.possible_risk)
      tx.person.save(kTurnLeftToAgent, tx.person.presence.turn);
  });
  registry.subscribe<AgentReply>([](Transaction& tx, const AgentReply& reply) {
    if (!reply.text.folded().empty()) follow_answer(ledger_of(tx), reply.text);
  });
  registry.subscribe<SessionStarted>(
      [](Transaction& tx, const SessionStarted& event) { start_session(ledger_of(tx), event.reason); });
  registry.subscribe<SettingsChanged>([](Transaction& tx, const SettingsChanged& event) {
    if (!event.by_itself) follow_zone(ledger_of(tx), event.zone_before, !event.zone_was_stated);
    follow_zone_with_timetables(ledger_of(tx), event.zone_before, !event.zone_was_stated);
  });
  registry.subscribe<ClockWentBack>(
      [](Transaction& tx, const ClockWentBack& /*event*/) { rewind_timetables(ledger_of(tx)); });
  registry.subscribe<SubjectForgotten>(forget_items_about);
}

}  // namespace

void register_feature(Runtime& runtime) {
  Registry& registry = runtime.registry();
  subscribe_to_events(registry);
  registry.message_rules.emplace_back(read_by_rule);
  registry.standing_notes.emplace_back([](Transaction& tx) { return carryover_notes(tx.person); });
  registry.message_sources.push_back(make_message_source());
  registry.background_work.emplace_back("the review of follow-ups", std::make_shared<Reviews>());
  registry.personal_files["traces"] = std::make_shared<TraceFiles>();
  register_plan_changes(registry);
  register_buttons(registry);
  register_digest(registry);
  register_agenda(registry);
  register_events(registry);
  register_tools(registry);
  register_commands(registry);
  register_page_section(registry);
}

}  // namespace kith::followup
