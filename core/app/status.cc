// What Kith says of its own state: `kith_status`, and the `/care` commands that only show something.
#include "core/app/reading/reading.h"
#include "core/app/services.h"
#include "core/app/settings.h"
#include "core/app/turn.h"
#include "core/features/followup/commands.h"
#include "core/features/followup/tools.h"
#include "core/outreach/outbox.h"

namespace kith {
namespace {

constexpr size_t kItemsInStatusTool = 50;
constexpr size_t kSendsInStatusTool = 5;

std::string status_text(Transaction& tx, std::string_view /*words*/ = {}) {
  const PersonContext& person = tx.person;
  Strings lines{followup::items_status(tx),
                person.say("care.settings", {{"zone", person.zone().name()},
                                             {"quiet", quiet_hours(person.settings)},
                                             {"care", on_or_off(person, person.settings.check_ins)}})};
  for (std::string& line : gather(tx.registry.status_lines, tx)) lines.push_back(std::move(line));
  return join(lines, "\n");
}

Result<Json> status_tool(const ToolCall& call, NoArguments /*none*/) {
  return call.transact([&](Transaction& tx) {
    const PersonContext& person = tx.person;
    const followup::Ledger& ledger = followup::ledger_of(tx);
    Json sent = Json::array();
    for (const auto& send : outreach::recent_sends(person, kSendsInStatusTool)) {
      sent.push_back({{"at", person.zone().iso(send.at)},
                      {"kind", send.kind},
                      {"text", send.text},
                      {"outcome", send.outcome},
                      {"answered", send.answered}});
    }
    return Json{{"counts", ledger.counts()},
                {"items", followup::describe_all(person, ledger.live(kItemsInStatusTool))},
                {"sent", sent},
                {"timezone", person.zone().name()},
                {"proactive_care", person.settings.check_ins},
                {"reading", reading::describe_reading(call.runtime, person)},
                {"text", status_text(tx)}};
  });
}

std::string capability_text(Transaction& tx, std::string_view /*words*/) {
  const PersonContext& person = tx.person;
  return person.say("care.capability", {{"care", on_or_off(person, person.settings.check_ins)},
                                        {"carry", on_or_off(person, person.settings.carryover)}});
}

/// Says what the rules made of the last message.
std::string last_route_text(Transaction& tx, std::string_view /*words*/) {
  const Json last = tx.person.load(kLastTurn).result;
  const auto route = last.is_null() ? MessageRoute::casual : last.at("route").get<MessageRoute>();
  return tx.person.say("care.memory", {{"route", tx.person.say("care.route." + name(route))}});
}

}  // namespace

void register_status(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_tool<NoArguments>("kith_status", status_tool);
  registry.commands["/care status"] = in_transaction(status_text);
  registry.commands["/care capability"] = in_transaction(capability_text);
  registry.commands["/care memory"] = in_transaction(last_route_text);
}

}  // namespace kith
