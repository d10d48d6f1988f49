#include "core/features/claworld/relay.h"

#include "core/features/claworld/client.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/health.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/reporting.h"
#include "core/features/claworld/turns.h"
#include "core/features/claworld/wire.h"

namespace kith::claworld {
namespace {

constexpr size_t kLargestFrame = size_t{1} << 20;

enum class RelayAction { plan, receive, work, socket };
constexpr auto names_of(RelayAction /*unused*/) { return names("plan", "receive", "work", "socket"); }

struct RelayArguments {
  RelayAction action = RelayAction::plan;
  /// Whether the official plugin is enabled.
  bool official = false;
  std::string frame, reason;
  std::optional<SocketState> state;
};
KITH_JSON(RelayArguments, action, official, frame, reason, state)

void note_connection(PersonContext& person, SocketState state, const std::string& reason) {
  if (record_connection(person.db, state, reason)) file_notice(person, "claworld.socket." + name(state), true);
  if (state != SocketState::connected) return;
  for (Report& report : open_reports(person)) {
    if (report.outage) close_report(person, report);
  }
}

void note_failed_sign_in(PersonContext& person, const Refusal& refusal) {
  const bool passing = refusal.in_doubt() || refusal.status == 429;
  note_connection(person,
                  passing                 ? SocketState::down
                  : refusal.status == 401 ? SocketState::unauthorized
                                          : SocketState::refused,
                  refusal.code);
  if (const Json status = version_status(refusal.body); !status.is_null())
    record_version(person.db, status, person.now);
}

void ask_version(Runtime& runtime, const Service& service) {
  const ToolResult view = service.view();
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    record_version(db, version_status(view ? *view : view.error().body), now);
  });
}

/// Where and how to connect, if at all. It holds the token, which is why only the host may ask.
Json connection_plan(const Client& client, bool official) {
  Runtime& runtime = client.runtime;
  bool awaited = false;
  bool version_due = false;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    version_due = version_is_due(db, now);
    note_official_plugin(db, official);
    awaited = !reports_at(db, ReportStage::handed).empty();
  });
  Service service = client.service();
  const Account& account = service.account;
  Json plan{{"standing", account.availability}};
  if (account.availability != Availability::on) return plan;
  if (awaited) with_owner(runtime, review_reports);
  if (account.me.empty()) {
    const ToolResult signed_in = service.sign_in();
    plan["failed"] = !signed_in && !account.token.empty();
    if (plan["failed"] == true)
      with_owner(runtime, [&](PersonContext& person) { note_failed_sign_in(person, signed_in.error()); });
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
    runtime.log().debug("a Claworld frame was passed over: " + event.error().message);
    return {{"stored", false}, {"reason", event.error().message}};
  }
  std::string reason;
  with_owner(runtime, [&](PersonContext& person) {
    if (event->for_management() && !event->wants_answer && repeats_own_report(person, event->text)) {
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

Result<Json> relay_tool(Client& client, const RelayArguments& args) {
  const auto account_in_use = [&] {
    Account account = client.service().account;
    if (account.availability != Availability::on)
      throw Failure(Code::forbidden, "Claworld is " + name(account.availability));
    return account;
  };
  switch (args.action) {
    case RelayAction::plan: return connection_plan(client, args.official);
    case RelayAction::work: return Json{{"worked", work_once(client)}};
    case RelayAction::receive: return receive_frame(client.runtime, account_in_use(), args.frame);
    case RelayAction::socket:
      account_in_use();
      if (!args.state) return invalid("state is required");
      with_owner(client.runtime, [&](PersonContext& person) { note_connection(person, *args.state, args.reason); });
      return Json::object();
  }
  return fail(Code::internal, "claworld_relay has no such action");
}

}  // namespace

void add_relay_tool(const std::shared_ptr<Client>& client) {
  client->runtime.registry().add_tool<RelayArguments>(
      "claworld_relay",
      [client](const ToolCall& /*call*/, const RelayArguments& args) { return relay_tool(*client, args); });
}

}  // namespace kith::claworld
