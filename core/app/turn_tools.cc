// The tools that a host calls around each turn.
#include "core/app/context.h"
#include "core/app/reading/reading.h"
#include "core/app/senders.h"
#include "core/app/services.h"
#include "core/app/turn.h"
#include "core/features/followup/conversation.h"
#include "core/runtime/routes.h"

namespace kith {
namespace {

struct MessageArguments {
  std::string text, reply_to;
};
KITH_JSON(MessageArguments, text, reply_to)

struct SessionArguments {
  SessionReason reason = SessionReason::started_new;
};
KITH_JSON(SessionArguments, reason)

Result<Json> identify_tool(const ToolCall& call, NoArguments /*none*/) {
  call.runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    note_route(db, call.caller);
    note_sender(db, call.caller);
  });
  Json known{{"person", call.caller.person_id}};
  if (const std::string advice = advice_for(call.caller); !advice.empty()) known["advice"] = advice;
  return known;
}

Result<Json> intercept_tool(const ToolCall& call, const MessageArguments& args) {
  return call.caller.person_id ? take_turn(call, args.text, args.reply_to) : describe(TurnOutcome());
}

Result<Json> context_tool(const ToolCall& call, NoArguments /*none*/) {
  if (!call.caller.person_id) return Json{{"stable", ""}, {"turn", ""}};
  return call.transact([](Transaction& tx) {
    return Json{{"stable", stable_context(tx)}, {"turn", turn_context(tx)}};
  });
}

Result<Json> session_start_tool(const ToolCall& call, const SessionArguments& args) {
  return call.transact([&](Transaction& tx) {
    tx.person.erase(kLastTurn);
    tx.publish(SessionStarted{args.reason});
    return Json{{"carryover", !followup::carryover_notes(tx.person).empty()}};
  });
}

Result<Json> session_compacting_tool(const ToolCall& call, NoArguments /*none*/) {
  return call.transact([&](Transaction& tx) {
    reading::read_soon(call.runtime, tx.person);
    return Json::object();
  });
}

/// A person who has just been forgotten has a parting note, and has sent no message since.
bool was_just_forgotten(const PersonContext& person) { return person.presence.turn == 0 && person.find(kLastTurn); }

Result<Json> agent_replied_tool(const ToolCall& call, const TextArgument& args) {
  const std::string& person_id = *call.caller.person_id;
  const Text reply(args.text);
  bool urgent = false;
  call.runtime.transact(person_id, [&](Transaction& tx) {
    // The goodbye to someone who has just been forgotten is not kept either.
    if (was_just_forgotten(tx.person)) return;
    tx.publish(AgentReply{reply});
    urgent = reading::needs_reading_now(tx.person);
  });
  const bool read = urgent && reading::read_now(call.runtime, person_id, reading::Urgency::now);
  // `second_look` is the released name for whether the model was asked.
  return Json{{"read", read}, {"second_look", read}};
}

}  // namespace

void register_turn(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_tool<NoArguments>("identify", identify_tool);
  registry.add_tool<MessageArguments>("intercept_message", intercept_tool);
  registry.add_tool<NoArguments>("build_runtime_context", context_tool);
  registry.add_tool<SessionArguments>("session_start", session_start_tool);
  registry.add_tool<NoArguments>("session_compacting", session_compacting_tool);
  registry.add_tool<TextArgument>("agent_replied", agent_replied_tool);
}

}  // namespace kith
