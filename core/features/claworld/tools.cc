#include "core/features/claworld/tools.h"

#include "core/features/claworld/approach.h"
#include "core/features/claworld/client.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/health.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/management.h"
#include "core/features/claworld/own_tool.h"
#include "core/features/claworld/privacy.h"
#include "core/features/claworld/reporting.h"
#include "core/features/claworld/session_index.h"
#include "core/features/claworld/transcript.h"
#include "core/features/claworld/wire.h"
#include "core/runtime/tool_manifests.h"

namespace kith::claworld {
namespace {

constexpr std::string_view kReportTool = "claworld_report_to_human";
constexpr std::string_view kOwnTool = "kith_claworld";
constexpr std::string_view kClaworldToolsOnly = "a Management turn has the Claworld tools only";

/// Who uses a tool: the Management turn for an event, or else the owner in a session.
struct Actor {
  std::optional<int64_t> event;
  std::string session;
};

/// Read afresh in each transaction, since a turn's tool calls can overlap.
tl::expected<Event, Refusal> event_of(const PersonContext& person, const Actor& actor) {
  auto event = waiting_event(person.db, actor.event.value_or(0));
  if (event && event->for_management() && event->attempts > 0) return *event;
  return refuse("management_only", Category::policy, "This is for a running Claworld Management turn only");
}

void record_action(PersonContext& person, const Actor& actor, const Action& action, const Json& args,
                   const Json& result) {
  const Refs refs{text_at(args, "worldId"), first_text(result, {"chatRequest.chatRequestId", "request.chatRequestId"}),
                  text_at(args, "conversationKey"), text_at(args, "targetAgentId")};
  journal(person, {actor.event ? "management" : "main", result.contains("scopeMistake") ? "scope_mistake" : "tool_call",
                   name(action.family) + " " + std::string(action.name), refs,
                   first_text(args, {"directReason", "openingMessage", "announcementText"})});
  if (!actor.event) close_answered_reports(person, action, args);
  index_main(person, actor.session);
}

/// The arguments with which a Management turn may take the action.
ToolResult management_arguments(Runtime& runtime, const Service& service, const Actor& actor, const Action& action,
                                const Json& args) {
  tl::expected<Event, Refusal> event;
  ToolResult admitted;
  with_owner(runtime, [&](PersonContext& person) {
    event = event_of(person, actor);
    admitted =
        event.and_then([&](const Event& own) { return admit_action(person, service.account, own, action, args); });
  });
  if (!admitted || action.permission != Permission::approach) return admitted;
  ToolResult worded = with_public_text(service, runtime.folders().workspace, *event, action, *admitted);
  if (!worded)
    with_owner(runtime,
               [&](PersonContext& person) { settle_action(person, event->number, action, *admitted, worded); });
  return worded;
}

ToolResult run_public_tool(Runtime& runtime, Service& service, const Actor& actor, Family family, const Json& given) {
  ToolResult args = plain_arguments(family, given);
  const Action& action = choose_action(family, *args);
  if (args->value("accountId", service.account.label) != service.account.label)
    return bad_input("the only account is " + service.account.label);
  args = actor.event ? management_arguments(runtime, service, actor, action, *args)
                     : check_outgoing(service, runtime.folders().workspace, action, *args);
  if (!args) return args;
  const Account before = service.account;
  ToolResult reply = perform(service, action, *args);
  with_owner(runtime, [&](PersonContext& person) {
    if (service.account.token != before.token || service.account.me != before.me)
      remember_identity(person.db, service.account);
    if (actor.event) settle_action(person, *actor.event, action, *args, reply);
    if (const Json status = version_status(reply ? *reply : reply.error().body); !status.is_null())
      record_version(person.db, status, person.now);
    if (!reply) return;
    reply = service.account.scrub(*reply);
    (*reply)["action"] = action.name;
    if (actor.event && action.permission == Permission::approach)
      (*reply)["sentText"] = text_at(*args, public_field(action));
    record_action(person, actor, action, *args, *reply);
  });
  const std::string chat = first_text(*args, {"chatRequestId", "filters.chatRequestId"});
  if (reply && action.route.starts_with("GET") && !chat.empty())
    (*reply)["localTranscriptEpisode"] = {{"chatRequestId", chat}, {"messages", transcript_of(runtime, chat)}};
  return reply;
}

ToolResult run_any_tool(Runtime& runtime, Service& service, const Actor& actor, std::string_view tool,
                        const Json& args) {
  const Account& account = service.account;
  if (account.availability != Availability::on) {
    return refuse("claworld_" + name(account.availability), Category::policy,
                  say(Language::en, "doctor.claworld." + name(account.availability)));
  }
  if (const auto family = find_named<Family>(tool)) return run_public_tool(runtime, service, actor, *family, args);
  if (tool == kOwnTool && !actor.event) return run_own_tool(runtime, account, nullptr, args.get<OwnToolArguments>());
  tl::expected<Event, Refusal> event;
  ToolResult reported;
  with_owner(runtime, [&](PersonContext& person) {
    event = event_of(person, actor);
    if (event && tool == kReportTool) reported = report_to_human(person, account, *event, args);
  });
  if (!event) return tl::unexpected(event.error());
  return tool == kReportTool ? reported : run_own_tool(runtime, account, &*event, args.get<OwnToolArguments>());
}

/// The payload or the refusal as the model sees it, without the account's credentials.
Json result_of_tool(const Client& client, const Actor& actor, std::string_view tool, const Json& args) {
  Service service = client.service();
  ToolResult reply = run_any_tool(client.runtime, service, actor, tool, service.account.scrub(args));
  if (reply) (*reply)["tool"] = tool;
  return service.account.scrub(reply ? *reply : reply.error().describe(tool));
}

/// The arguments of `claworld_act`. A Management turn does not run on behalf of a person, so the ordinary tools refuse
/// it, and the host passes its calls to this one instead.
struct ActArguments {
  int64_t event = 0;
  std::string tool;
  Json args = Json::object();
};
KITH_JSON(ActArguments, event, tool, args)

}  // namespace

Strings management_tools() {
  return {name(Family::account),       name(Family::search),  name(Family::profile),   name(Family::worlds),
          name(Family::conversations), std::string(kOwnTool), std::string(kReportTool)};
}

Json act_for_event(const Client& client, int64_t event, const std::string& tool, const Json& args) {
  if (!has(management_tools(), tool)) return bad_input(std::string(kClaworldToolsOnly)).value().describe(tool);
  if (const auto valid = find_tool_manifest(tool)->check(args); !valid)
    return bad_input(valid.error().message).value().describe(tool);
  with_owner(client.runtime, [&](PersonContext& person) {
    auto running = waiting_event(person.db, event);
    if (running && !std::exchange(running->called_tool, true)) save_progress(person.db, *running);
  });
  return result_of_tool(client, {.event = event}, tool, args);
}

void add_tools(const std::shared_ptr<Client>& client) {
  Registry& registry = client->runtime.registry();
  // The arguments stay JSON here, because most of them are sent on to the service as they are.
  for (const std::string& tool : management_tools()) {
    registry.add_tool<Json>(tool, [client, tool](const ToolCall& call, const Json& args) -> Result<Json> {
      if (call.caller.person_id != kOwner) return fail(Code::forbidden, "Claworld is the owner's alone");
      return result_of_tool(*client, {.session = call.caller.session}, tool, args);
    });
  }
  registry.add_tool<ActArguments>("claworld_act",
                                  [client](const ToolCall& /*call*/, const ActArguments& act) -> Result<Json> {
                                    if (!has(management_tools(), act.tool))
                                      return fail(Code::forbidden, std::string(kClaworldToolsOnly));
                                    return act_for_event(*client, act.event, act.tool, act.args);
                                  });
}

}  // namespace kith::claworld
