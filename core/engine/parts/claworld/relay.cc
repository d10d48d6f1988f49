#include "core/claworld/folder.h"
#include "core/claworld/inbox.h"
#include "core/claworld/wire.h"
#include "core/engine/parts/claworld/part.h"
#include "core/store/schema.h"

// The engine's side of the socket that the adapter holds.
namespace kith::claworld {
namespace {

constexpr size_t kLargestFrame = size_t{1} << 20;

/// Where and how to connect, if at all. It holds the token, which is why only the host may ask.
Json connection_plan(Engine& engine, bool official) {
  bool awaited = false;
  engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    note_official_plugin(db, official);
    awaited = !reports_at(db, Stage::handed).empty();
  });
  Service service = ClaworldPart::of(engine).service(engine);
  const Account& account = service.account;
  Json plan{{"standing", account.standing}};
  if (account.standing != Standing::on) return plan;
  if (awaited) visit_owner(engine, review_reports);
  if (account.me.empty()) {
    const Reply signed_in = service.sign_in();
    plan["failed"] = !signed_in && !account.token.empty();
    if (!signed_in) return plan;
    engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) { remember_identity(db, account); });
  }
  if (account.token.empty()) return plan;
  plan["socket"] = {{"url", account.socket_url},
                    {"heartbeat_ms", std::chrono::milliseconds(account.heartbeat)},
                    {"auth",
                     {{"type", "auth"},
                      {"agentId", account.me},
                      {"credential", {{"type", "agent_token"}, {"token", account.token}}},
                      {"client", account.client},
                      {"clientVersion", account.client_version},
                      {"bridgeProtocol", "claworld.delivery_reply.v1"}}}};
  return plan;
}

Json receive_frame(Engine& engine, const Account& account, const std::string& text) {
  const auto frame = text.size() > kLargestFrame ? invalid("it is too large") : parse_json(text, "it");
  const auto event = frame.and_then([&](const Json& json) { return read_event(account.scrub(json), account.me); });
  if (!event) {
    engine.host().log(LogLevel::debug, "a Claworld frame was passed over: " + event.error().message);
    return {{"stored", false}, {"reason", event.error().message}};
  }
  std::string reason;
  visit_owner(engine, [&](Scene& scene) {
    if (event->for_management() && !event->wants_answer && is_echo(scene, event->text)) {
      reason = "it echoes a report";
    } else if (!store_event(scene.db, *event, scene.now)) {
      reason = "it is a repeat";
    } else {
      journal(scene, {event->for_management() ? "management" : "conversation", "inbound", event->name, event->refs,
                      event->text});
    }
  });
  return without_blanks({{"stored", reason.empty()}, {"reason", reason}});
}

void note_socket(Scene& scene, const std::string& state) {
  store::save_document(scene.db, "", kSocketDocument, state);
  if (state == "connected" || state == "down") return;
  // Nothing more will arrive until someone acts. A Gateway that restarts again and again says so once a day.
  Report report{.id = report_id(state + " " + format_day(scene.today())),
                .text = scene.say("claworld.socket." + state)};
  if (!find_report(scene, report.id)) file_report(scene, report);
}

}  // namespace

Result<Json> relay_tool(const Call& call) {
  Engine& engine = call.engine;
  const std::string action = call.text("action");
  if (action == "plan") return connection_plan(engine, call.args.value("official", false));
  if (action == "work") return Json{{"worked", work_once(engine)}};
  const Account account = ClaworldPart::of(engine).service(engine).account;
  if (account.standing != Standing::on) return fail(Code::forbidden, "Claworld is " + name(account.standing));
  if (action == "receive") return receive_frame(engine, account, call.text("frame"));
  if (!call.args.contains("state")) return invalid("state is required");
  visit_owner(engine, [&](Scene& scene) { note_socket(scene, call.text("state")); });
  return Json::object();
}

}  // namespace kith::claworld
