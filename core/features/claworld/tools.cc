#include "core/features/claworld/folder.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/management.h"
#include "core/features/claworld/part.h"
#include "core/features/claworld/privacy.h"
#include "core/features/claworld/session_index.h"
#include "core/features/claworld/transcript.h"
#include "core/features/claworld/wire.h"
#include "core/runtime/tool_manifests.h"

namespace kith {
namespace claworld {
namespace {

constexpr std::string_view kClaworldToolsOnly = "a Management turn has the Claworld tools only";

/// Who uses a tool: the Management turn for an event, or else the owner in a session.
struct Actor {
  std::optional<int64_t> event;
  std::string session;
};

/// Read afresh in each transaction, since a turn's tool calls can overlap.
tl::expected<Event, Fault> event_of(const PersonContext& person, const Actor& actor) {
  auto event = waiting_event(person.db, actor.event.value_or(0));
  if (event && event->for_management() && event->attempts > 0) return *event;
  return refuse("management_only", Category::policy, "This is for a running Claworld Management turn only");
}

void record_action(PersonContext& person, const Actor& actor, const Action& action, const Json& args, Json& result) {
  const Refs refs{text_at(args, "worldId"), first_text(result, {"chatRequest.chatRequestId", "request.chatRequestId"}),
                  text_at(args, "conversationKey"), text_at(args, "targetAgentId")};
  journal(person, {actor.event ? "management" : "main", result.contains("scopeMistake") ? "scope_mistake" : "tool_call",
                   name(action.family) + " " + std::string(action.name), refs,
                   first_text(args, {"directReason", "openingMessage", "announcementText"})});
  if (!actor.event) close_answered_reports(person, action, args);
  index_main(person, actor.session);
  const std::string chat = first_text(args, {"chatRequestId", "filters.chatRequestId"});
  if (action.route.starts_with("GET") && !chat.empty())
    result["localTranscriptEpisode"] = {{"chatRequestId", chat}, {"messages", transcript_of(person, chat)}};
}

Reply run_public_tool(Runtime& runtime, Service& service, const Actor& actor, Family family, const Json& given) {
  Reply args = plain_arguments(family, given);
  const Action& action = choose_action(family, *args);
  if (args->value("accountId", service.account.label) != service.account.label)
    return bad_input("the only account is " + service.account.label);
  visit_owner(runtime, [&](PersonContext& person) {
    args = check_outgoing(person, action, *args);
    if (!args || !actor.event) return;
    args = event_of(person, actor).and_then([&](const Event& event) {
      return admit_action(person, service.account, event, action, *args);
    });
  });
  if (!args) return args;
  const Account before = service.account;
  Reply reply = perform(service, action, *args);
  visit_owner(runtime, [&](PersonContext& person) {
    if (service.account.token != before.token || service.account.me != before.me)
      remember_identity(person.db, service.account);
    if (actor.event) settle_action(person, *actor.event, action, *args, reply);
    if (const Json status = version_status(reply ? *reply : reply.error().body); !status.is_null())
      record_version(person.db, status, person.now);
    if (!reply) return;
    reply = service.account.scrub(*reply);
    (*reply)["action"] = action.name;
    record_action(person, actor, action, *args, *reply);
  });
  return reply;
}

Reply run_any_tool(Runtime& runtime, Service& service, const Actor& actor, std::string_view tool, const Json& args) {
  const Account& account = service.account;
  if (account.standing != Standing::on) {
    return refuse("claworld_" + name(account.standing), Category::policy,
                  say(Language::en, "doctor.claworld." + name(account.standing)));
  }
  if (const auto family = find_named<Family>(tool)) return run_public_tool(runtime, service, actor, *family, args);
  Reply reply;
  visit_owner(runtime, [&](PersonContext& person) {
    if (tool == kOwnTool && !actor.event) {
      reply = run_own_tool(person, account, nullptr, args);
      return;
    }
    reply = event_of(person, actor).and_then([&](const Event& event) {
      return tool == kOwnTool ? run_own_tool(person, account, &event, args)
                              : report_to_human(person, account, event, args);
    });
  });
  return reply;
}

/// A failure is a result too, as the Claworld tools have it.
Json result_of_tool(Runtime& runtime, const Actor& actor, std::string_view tool, const Json& args) {
  Service service = ClaworldPart::of(runtime).service(runtime);
  Reply reply = run_any_tool(runtime, service, actor, tool, service.account.scrub(args));
  if (reply) (*reply)["tool"] = tool;
  return service.account.scrub(reply ? *reply : reply.error().describe(tool));
}

Result<Json> as_owner(const ToolCall& call, std::string_view tool) {
  if (call.caller.person_id != kOwner) return fail(Code::forbidden, "Claworld is the owner's alone");
  return result_of_tool(call.runtime, {.session = call.caller.session}, tool, call.args);
}

template <Family Which>
Result<Json> public_tool(const ToolCall& call) {
  return as_owner(call, name(Which));
}

/// A Management turn is nobody's, so every tool refuses it. The host passes its calls here instead.
Result<Json> act_tool(const ToolCall& call) {
  const std::string tool = call.text("tool");
  if (!has(management_tools(), tool)) return fail(Code::forbidden, std::string(kClaworldToolsOnly));
  return act_for_event(call.runtime, call.args["event"].get<int64_t>(), tool, call.args.value("args", Json::object()));
}

}  // namespace

Strings management_tools() {
  return {name(Family::account),       name(Family::search),  name(Family::profile),   name(Family::worlds),
          name(Family::conversations), std::string(kOwnTool), std::string(kReportTool)};
}

Json act_for_event(Runtime& runtime, int64_t event, const std::string& tool, const Json& args) {
  if (!has(management_tools(), tool)) return bad_input(std::string(kClaworldToolsOnly)).value().describe(tool);
  if (const auto valid = find_tool_manifest(tool)->check(args); !valid)
    return bad_input(valid.error().message).value().describe(tool);
  return result_of_tool(runtime, {.event = event}, tool, args);
}

}  // namespace claworld

ToolFunctions claworld_tools() {
  using claworld::Family;
  using claworld::public_tool;
  return {{name(Family::account), public_tool<Family::account>},
          {name(Family::search), public_tool<Family::search>},
          {name(Family::profile), public_tool<Family::profile>},
          {name(Family::worlds), public_tool<Family::worlds>},
          {name(Family::conversations), public_tool<Family::conversations>},
          {std::string(claworld::kOwnTool),
           [](const ToolCall& call) { return claworld::as_owner(call, claworld::kOwnTool); }},
          {std::string(claworld::kReportTool),
           [](const ToolCall& call) { return claworld::as_owner(call, claworld::kReportTool); }},
          {"claworld_act", claworld::act_tool},
          {"claworld_relay", claworld::relay_tool}};
}

}  // namespace kith
