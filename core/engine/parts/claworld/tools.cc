#include "core/claworld/folder.h"
#include "core/claworld/inbox.h"
#include "core/claworld/management.h"
#include "core/claworld/privacy.h"
#include "core/claworld/session_index.h"
#include "core/claworld/transcript.h"
#include "core/claworld/wire.h"
#include "core/engine/parts/claworld/part.h"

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
tl::expected<Event, Fault> event_of(const Scene& scene, const Actor& actor) {
  auto event = waiting_event(scene.db, actor.event.value_or(0));
  if (event && event->for_management() && event->attempts > 0) return *event;
  return refuse("management_only", Category::policy, "This is for a running Claworld Management turn only");
}

void record_action(Scene& scene, const Actor& actor, const Action& action, const Json& args, Json& result) {
  const Refs refs{text_at(args, "worldId"), first_text(result, {"chatRequest.chatRequestId", "request.chatRequestId"}),
                  text_at(args, "conversationKey"), text_at(args, "targetAgentId")};
  journal(scene, {actor.event ? "management" : "main", result.contains("scopeMistake") ? "scope_mistake" : "tool_call",
                  name(action.family) + " " + std::string(action.name), refs,
                  first_text(args, {"directReason", "openingMessage", "announcementText"})});
  if (!actor.event) close_answered_reports(scene, action, args);
  index_main(scene, actor.session);
  const std::string chat = first_text(args, {"chatRequestId", "filters.chatRequestId"});
  if (action.route.starts_with("GET") && !chat.empty())
    result["localTranscriptEpisode"] = {{"chatRequestId", chat}, {"messages", transcript_of(scene, chat)}};
}

Reply run_public_tool(Engine& engine, Service& service, const Actor& actor, Family family, const Json& given) {
  Reply args = plain_arguments(family, given);
  const Action& action = choose_action(family, *args);
  if (args->value("accountId", service.account.label) != service.account.label)
    return bad_input("the only account is " + service.account.label);
  visit_owner(engine, [&](Scene& scene) {
    args = check_outgoing(scene, action, *args);
    if (!args || !actor.event) return;
    args = event_of(scene, actor).and_then([&](const Event& event) {
      return admit_action(scene, service.account, event, action, *args);
    });
  });
  if (!args) return args;
  const Account before = service.account;
  Reply reply = perform(service, action, *args);
  visit_owner(engine, [&](Scene& scene) {
    if (service.account.token != before.token || service.account.me != before.me)
      remember_identity(scene.db, service.account);
    if (actor.event) settle_action(scene, *actor.event, action, *args, reply);
    if (const Json status = version_status(reply ? *reply : reply.error().body); !status.is_null())
      record_version(scene.db, status, scene.now);
    if (!reply) return;
    reply = service.account.scrub(*reply);
    (*reply)["action"] = action.name;
    record_action(scene, actor, action, *args, *reply);
  });
  return reply;
}

Reply run_any_tool(Engine& engine, Service& service, const Actor& actor, std::string_view tool, const Json& args) {
  const Account& account = service.account;
  if (account.standing != Standing::on) {
    return refuse("claworld_" + name(account.standing), Category::policy,
                  say(Language::en, "doctor.claworld." + name(account.standing)));
  }
  if (const auto family = find_named<Family>(tool)) return run_public_tool(engine, service, actor, *family, args);
  Reply reply;
  visit_owner(engine, [&](Scene& scene) {
    if (tool == kOwnTool && !actor.event) {
      reply = run_own_tool(scene, account, nullptr, args);
      return;
    }
    reply = event_of(scene, actor).and_then([&](const Event& event) {
      return tool == kOwnTool ? run_own_tool(scene, account, &event, args)
                              : report_to_human(scene, account, event, args);
    });
  });
  return reply;
}

/// A failure is a result too, as the Claworld tools have it.
Json result_of_tool(Engine& engine, const Actor& actor, std::string_view tool, const Json& args) {
  Service service = ClaworldPart::of(engine).service(engine);
  Reply reply = run_any_tool(engine, service, actor, tool, service.account.scrub(args));
  if (reply) (*reply)["tool"] = tool;
  return service.account.scrub(reply ? *reply : reply.error().describe(tool));
}

Result<Json> as_owner(const Call& call, std::string_view tool) {
  if (call.caller.person != kOwner) return fail(Code::forbidden, "Claworld is the owner's alone");
  return result_of_tool(call.engine, {.session = call.caller.session}, tool, call.args);
}

template <Family Which>
Result<Json> public_tool(const Call& call) {
  return as_owner(call, name(Which));
}

/// A Management turn is nobody's, so every tool refuses it. The host passes its calls here instead.
Result<Json> act_tool(const Call& call) {
  const std::string tool = call.text("tool");
  if (!has(management_tools(), tool)) return fail(Code::forbidden, std::string(kClaworldToolsOnly));
  return act_for_event(call.engine, call.args["event"].get<int64_t>(), tool, call.args.value("args", Json::object()));
}

}  // namespace

Strings management_tools() {
  return {name(Family::account),       name(Family::search),  name(Family::profile),   name(Family::worlds),
          name(Family::conversations), std::string(kOwnTool), std::string(kReportTool)};
}

Json act_for_event(Engine& engine, int64_t event, const std::string& tool, const Json& args) {
  if (!has(management_tools(), tool)) return bad_input(std::string(kClaworldToolsOnly)).value().describe(tool);
  if (const auto valid = find_tool(tool)->check(args); !valid)
    return bad_input(valid.error().message).value().describe(tool);
  return result_of_tool(engine, {.event = event}, tool, args);
}

}  // namespace claworld

ToolFunctions claworld_tools() {
  using claworld::Family;
  using claworld::public_tool;
  return {
      {name(Family::account), public_tool<Family::account>},
      {name(Family::search), public_tool<Family::search>},
      {name(Family::profile), public_tool<Family::profile>},
      {name(Family::worlds), public_tool<Family::worlds>},
      {name(Family::conversations), public_tool<Family::conversations>},
      {std::string(claworld::kOwnTool), [](const Call& call) { return claworld::as_owner(call, claworld::kOwnTool); }},
      {std::string(claworld::kReportTool),
       [](const Call& call) { return claworld::as_owner(call, claworld::kReportTool); }},
      {"claworld_act", claworld::act_tool},
      {"claworld_relay", claworld::relay_tool}};
}

}  // namespace kith
