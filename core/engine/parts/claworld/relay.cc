#include "core/claworld/folder.h"
#include "core/claworld/inbox.h"
#include "core/claworld/wire.h"
#include "core/engine/parts/claworld/part.h"
#include "core/store/schema.h"

// The engine's side of the socket that the adapter holds.
namespace kith::claworld {
namespace {

constexpr size_t kLargestFrame = size_t{1} << 20;

void note_connection(Scene& scene, const std::string& state, const std::string& reason) {
  if (record_connection(scene.db, state, reason)) file_notice(scene, "claworld.socket." + state, true);
  if (state != "connected") return;
  for (Report& report : open_reports(scene)) {
    if (report.outage) close_report(scene, report);
  }
}

void note_failed_sign_in(Scene& scene, const Fault& fault) {
  const bool passing = fault.in_doubt() || fault.status == 429;
  note_connection(scene, passing ? "down" : fault.status == 401 ? "unauthorized" : "refused", fault.code);
  if (const Json status = version_status(fault.body); !status.is_null()) record_version(scene.db, status, scene.now);
}

void ask_version(Engine& engine, const Service& service) {
  const Reply view = service.view();
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    record_version(db, version_status(view ? *view : view.error().body), now);
  });
}

/// Where and how to connect, if at all. It holds the token, which is why only the host may ask.
Json connection_plan(Engine& engine, bool official) {
  bool awaited = false;
  bool version_due = false;
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    version_due = version_is_due(db, now);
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
    if (plan["failed"] == true)
      visit_owner(engine, [&](Scene& scene) { note_failed_sign_in(scene, signed_in.error()); });
    if (!signed_in) return plan;
    engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) { remember_identity(db, account); });
  }
  if (account.token.empty()) return plan;
  if (version_due) ask_version(engine, service);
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
  visit_owner(engine, [&](Scene& scene) { note_connection(scene, call.text("state"), call.args.value("reason", "")); });
  return Json::object();
}

}  // namespace kith::claworld
