#include "core/features/claworld/folder.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/part.h"
#include "core/features/claworld/wire.h"
#include "core/store/schema.h"

// The engine's side of the socket that the adapter holds.
namespace kith::claworld {
namespace {

constexpr size_t kLargestFrame = size_t{1} << 20;

void note_connection(PersonContext& person, const std::string& state, const std::string& reason) {
  if (record_connection(person.db, state, reason)) file_notice(person, "claworld.socket." + state, true);
  if (state != "connected") return;
  for (Report& report : open_reports(person)) {
    if (report.outage) close_report(person, report);
  }
}

void note_failed_sign_in(PersonContext& person, const Fault& fault) {
  const bool passing = fault.in_doubt() || fault.status == 429;
  note_connection(person, passing ? "down" : fault.status == 401 ? "unauthorized" : "refused", fault.code);
  if (const Json status = version_status(fault.body); !status.is_null()) record_version(person.db, status, person.now);
}

void ask_version(Runtime& runtime, const Service& service) {
  const Reply view = service.view();
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    record_version(db, version_status(view ? *view : view.error().body), now);
  });
}

/// Where and how to connect, if at all. It holds the token, which is why only the host may ask.
Json connection_plan(Runtime& runtime, bool official) {
  bool awaited = false;
  bool version_due = false;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    version_due = version_is_due(db, now);
    note_official_plugin(db, official);
    awaited = !reports_at(db, Stage::handed).empty();
  });
  Service service = ClaworldPart::of(runtime).service(runtime);
  const Account& account = service.account;
  Json plan{{"standing", account.standing}};
  if (account.standing != Standing::on) return plan;
  if (awaited) visit_owner(runtime, review_reports);
  if (account.me.empty()) {
    const Reply signed_in = service.sign_in();
    plan["failed"] = !signed_in && !account.token.empty();
    if (plan["failed"] == true)
      visit_owner(runtime, [&](PersonContext& person) { note_failed_sign_in(person, signed_in.error()); });
    if (!signed_in) return plan;
    runtime.with_database(
        [&](store::Database& db, Instant /*now*/, Random& /*random*/) { remember_identity(db, account); });
  }
  if (account.token.empty()) return plan;
  if (version_due) ask_version(runtime, service);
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

Json receive_frame(Runtime& runtime, const Account& account, const std::string& text) {
  const auto frame = text.size() > kLargestFrame ? invalid("it is too large") : parse_json(text, "it");
  const auto event = frame.and_then([&](const Json& json) { return read_event(account.scrub(json), account.me); });
  if (!event) {
    runtime.host().log(LogLevel::debug, "a Claworld frame was passed over: " + event.error().message);
    return {{"stored", false}, {"reason", event.error().message}};
  }
  std::string reason;
  visit_owner(runtime, [&](PersonContext& person) {
    if (event->for_management() && !event->wants_answer && is_echo(person, event->text)) {
      reason = "it echoes a report";
    } else if (!store_event(person.db, *event, person.now)) {
      reason = "it is a repeat";
    } else {
      journal(person, {event->for_management() ? "management" : "conversation", "inbound", event->name, event->refs,
                       event->text});
    }
  });
  return without_blanks({{"stored", reason.empty()}, {"reason", reason}});
}

}  // namespace

Result<Json> relay_tool(const ToolCall& call) {
  Runtime& runtime = call.runtime;
  const std::string action = call.text("action");
  if (action == "plan") return connection_plan(runtime, call.args.value("official", false));
  if (action == "work") return Json{{"worked", work_once(runtime)}};
  const Account account = ClaworldPart::of(runtime).service(runtime).account;
  if (account.standing != Standing::on) return fail(Code::forbidden, "Claworld is " + name(account.standing));
  if (action == "receive") return receive_frame(runtime, account, call.text("frame"));
  if (!call.args.contains("state")) return invalid("state is required");
  visit_owner(runtime, [&](PersonContext& person) {
    note_connection(person, call.text("state"), call.args.value("reason", ""));
  });
  return Json::object();
}

}  // namespace kith::claworld
