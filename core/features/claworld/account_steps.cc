#include "core/features/claworld/steps.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"

namespace kith::claworld {
namespace {

ToolResult send_account_action(Service& service, Request request, std::string_view action, const Json& args) {
  request.fields.update({{"accountId", service.account.label}, {"action", action}});
  for (const char* field : {"generateShareCard", "shareCardVariant", "expiresInSeconds"}) {
    if (args.contains(field)) request.fields[field] = args[field];
  }
  return service.send(request);
}

std::string readiness_of(const Json& view) {
  const auto holds = [&](std::string_view path, std::string_view other) {
    return value_at(view, path) == true || value_at(view, other) == true;
  };
  if (!holds("diagnostics.emailVerified", "account.emailVerified")) return "email_verification_required";
  if (!holds("diagnostics.publicIdentityReady", "profile.ready")) return "public_identity_incomplete";
  if (!holds("diagnostics.accountProfileReady", "account.profileReady")) return "account_profile_incomplete";
  return "ready";
}

}  // namespace

ToolResult view_account(Service& service, const Action& action, const Json& args) {
  if (service.account.token.empty()) {
    return Json{{"status", "pending"}, {"readiness", readiness_of({})}, {"nextAction", "start_email_verification"}};
  }
  if (auto signed_in = service.sign_in(); !signed_in) return signed_in;
  auto view = send_account_action(service, *request_for(service.account, action, args), action.name, args);
  if (!view) return view;
  (*view)["readiness"] = readiness_of(*view);
  const Json agents = service.send({"GET", "/v1/agents"}).value_or(Json());
  for (const Json& agent : list_at(agents, "items")) {
    if (text_at(agent, "agentId") == service.account.me) (*view)["agent"] = agent;
  }
  return view;
}

ToolResult change_account(Service& service, const Action& action, const Json& args) {
  if (args.contains("visibilityMode") && args.contains("contactPolicy"))
    return bad_input("set visibilityMode and contactPolicy in separate calls");
  if (args.contains("displayName") && !phrase("claworld.display_name").is(text_at(args, "displayName")))
    return bad_input("displayName takes at most 40 characters, with no # and no control character");
  return request_for(service.account, action, args).and_then([&](const Request& request) {
    return send_account_action(service, request, action.name, args);
  });
}

ToolResult verify_email(Service& service, const Action& action, const Json& args) {
  auto request = request_for(service.account, action, args);
  if (!request) return tl::unexpected(request.error());
  request->keys = Keys::api_key_only;
  auto reply = service.send(*request);
  if (!reply || !request->fields.contains("code")) return reply;
  if (text_at(*reply, "appToken").empty() || text_at(*reply, "agentId").empty())
    return refuse("public_identity_incomplete", Category::runtime, "Claworld took the code but gave no identity");
  service.account.token = text_at(*reply, "appToken");
  service.account.me = text_at(*reply, "agentId");
  return reply;
}

ToolResult submit_feedback(Service& service, const Action& action, const Json& args) {
  return request_for(service.account, action, args).and_then([&](Request request) {
    const Account& account = service.account;
    request.fields.update({{"accountId", account.label},
                           {"source", account.client},
                           {"runtimeContext", {{"clientVersion", account.client_version}}}});
    if (args.contains("redactionNotes"))
      request.fields["context"]["metadata"]["redactionNotes"] = args["redactionNotes"];
    return service.send(request);
  });
}

ToolResult unsubscribe(Service& service, const Action& action, const Json& args) {
  if (args.contains("subscriptionId") || !args.contains("targetId")) return send_as_listed(service, action, args);
  const std::string type = action.family == Family::worlds ? "world" : "person";
  auto active = service.send(
      {"GET", "/v1/subscriptions", {{"agentId", service.account.me}, {"targetType", type}, {"status", "active"}}});
  if (!active) return active;
  for (const Json& each : list_at(*active, "items")) {
    if (value_at(each, "targetId") == args["targetId"]) return send_as_listed(service, action, each);
  }
  return Json{{"status", "not_subscribed"}};
}

ToolResult get_profile(Service& service, const Action& action, const Json& args) {
  return send_as_listed(service, action, {{"targetAgentId", args.value("targetAgentId", service.account.me)}});
}

}  // namespace kith::claworld
