#include "core/engine/context.h"
#include "core/engine/forgetting.h"
#include "core/engine/routes.h"
#include "core/engine/senders.h"
#include "core/engine/tools.h"
#include "core/engine/turn.h"
#include "core/followup/conversation.h"
#include "core/followup/second_look.h"

namespace kith {

Result<Json> identify_tool(const Call& call) {
  call.engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    note_route(db, call.caller);
    note_sender(db, call.caller);
  });
  Json known{{"person", call.caller.person}};
  if (const std::string advice = advice_for(call.caller); !advice.empty()) known["advice"] = advice;
  return known;
}

Result<Json> intercept_tool(const Call& call) {
  if (!call.caller.person) return unread_turn();
  const bool has_model = call.engine.host().has_model();
  return call.visit([&](Visit& visit) { return take_turn(visit, call.caller, call.text("text"), has_model); });
}

Result<Json> context_tool(const Call& call) {
  if (!call.caller.person) return Json{{"stable", ""}, {"turn", ""}};
  return call.visit([](Visit& visit) {
    return Json{{"stable", stable_context(visit)}, {"turn", turn_context(visit)}};
  });
}

Result<Json> session_start_tool(const Call& call) {
  return call.visit([&](Visit& visit) {
    followup::start_session(visit.ledger, call.args.value("reason", "new"));
    visit.scene.save("turn", nullptr);
    for (const auto& part : visit.parts) part.second->start_session(visit);
    return Json{{"carryover", !followup::carryover_notes(visit.scene).empty()}};
  });
}

Result<Json> agent_replied_tool(const Call& call) {
  std::optional<followup::Doubt> doubt;
  call.engine.visit(*call.caller.person, [&](Visit& visit) {
    // The goodbye to someone who has just been forgotten is not kept either.
    if (was_just_forgotten(visit.scene)) return;
    const Text text(call.text("text"));
    followup::follow_answer(visit.ledger, text);
    for (const auto& part : visit.parts) part.second->hear_answer(visit, text);
    doubt = followup::take_doubt(visit.scene);
  });
  const auto answer = doubt ? call.engine.host().complete(followup::doubt_question(*doubt)) : invalid("no doubt");
  if (answer)
    call.engine.visit(*call.caller.person,
                      [&](Visit& visit) { followup::settle_doubt(visit.ledger, *doubt, *answer); });
  return Json{{"second_look", doubt.has_value()}};
}

}  // namespace kith
