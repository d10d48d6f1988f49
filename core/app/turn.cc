#include "core/app/turn.h"

#include "core/app/commands.h"
#include "core/app/context.h"
#include "core/app/danger.h"
#include "core/base/attempt.h"
#include "core/features/followup/calendar/sources.h"
#include "core/features/followup/rules/classifier.h"
#include "core/language/phrases.h"
#include "core/outreach/outbox.h"
#include "core/person/rest.h"

namespace kith {
namespace {

/// A call without a turn id is the same turn if it repeats the text this soon.
constexpr Minutes kSameTurnWithin{2};

bool repeats_turn(const LastTurn& last, const Caller& caller, uint64_t text_hash, Instant now) {
  if (last.result.is_null()) return false;
  if (!caller.turn.empty()) return caller.turn == last.id;
  return text_hash == last.text_hash && std::chrono::abs(now - last.at) <= kSameTurnWithin;
}

/// A slash command is not a turn: it is answered, and nothing is read into it.
Result<Json> take_command(const ToolCall& call, std::string_view text) {
  auto result = call.transact([](Transaction& tx) {
    LastTurn last = tx.person.load(kLastTurn);
    last.notes.clear();
    last.at = tx.person.now;
    tx.person.save(kLastTurn, last);
    return describe(TurnOutcome());
  });
  const auto reply = call.caller.role == Role::agent ? std::nullopt : run_command(call, text);
  if (result && reply) (*result)["reply"] = reply_text(*reply);
  return result;
}

/// A feature that fails here loses its own step, and the turn goes on.
std::vector<TurnStep> prepare_turn(const ToolCall& call, const Text& message) {
  std::vector<TurnStep> steps;
  for (const auto& prepare : call.runtime.registry().turn_preparers) {
    auto step = attempt([&] { return prepare(call.runtime, *call.caller.person_id, message); });
    if (!step) call.runtime.log().failed("preparing a turn", step.error());
    if (step && *step) steps.push_back(std::move(*step));
  }
  return steps;
}

TurnOutcome apply_rules(Transaction& tx, const Text& message, followup::Danger danger, const std::string& reply_to) {
  PersonContext& person = tx.person;
  const auto rest_until = person.presence.rest_until;
  follow_rest(person, message.folded());
  if (rest_until && !person.presence.rest_until) outreach::release_holds(person);

  TurnOutcome outcome;
  outcome.reply_to = reply_to;
  respond_to_danger(person, message, danger, outcome);
  if (outcome.crisis) return outcome;
  for (const auto& handle_command : tx.registry.plain_commands) {
    if (handle_command(tx, message)) {
      outcome.was_command = true;
      return outcome;
    }
  }
  for (const auto& rule : tx.registry.message_rules) rule(tx, message, outcome);
  return outcome;
}

}  // namespace

Result<Json> take_turn(const ToolCall& call, std::string_view text, const std::string& reply_to) {
  text = followup::without_timestamp(text);
  if (phrase("text.command").in(text)) return take_command(call, text);

  const Text message(text);
  const followup::Danger danger = followup::read_danger(message.folded());
  // No feature prepares with a message that shows a risk of self-harm, so its words are never stored or sent on.
  const auto steps = danger >= followup::Danger::risk ? std::vector<TurnStep>() : prepare_turn(call, message);

  return call.transact([&](Transaction& tx) {
    PersonContext& person = tx.person;
    LastTurn last = person.load(kLastTurn);
    if (repeats_turn(last, call.caller, hash_of(text), person.now)) return last.result;

    Presence& presence = person.presence;
    presence.language = detect_language(text, presence.language);
    person.notes = call.caller.continues ? std::move(last.notes) : unanswered_notes(person);
    outreach::mark_answered(person);
    ++presence.turn;

    const TurnOutcome outcome = apply_rules(tx, message, danger, reply_to);
    if (!tx.forgetting) {
      // The agent can call this tool with any text, which must not let it name a file or an address to be read.
      if (call.caller.role != Role::agent && !outcome.crisis) followup::note_calendars_named(person, message);
      tx.publish(UserMessage{message, outcome});
      for (const TurnStep& step : steps) step(tx, outcome);
    }

    Json result = describe(outcome);
    presence.spoke_at = person.now;
    person.save_presence();
    person.save(kLastTurn, {call.caller.turn, hash_of(text), person.now, result, person.notes});
    return result;
  });
}

}  // namespace kith
