#include "core/features/claworld/steps.h"
#include "core/features/claworld/wire.h"

namespace kith::claworld {

ToolResult search(Service& service, const Action& action, const Json& args) {
  Json asked = args;
  if (args.contains("worldId")) {
    asked.emplace("scope", "world_members");
  } else if (text_at(args, "scope") == "world_members") {
    return bad_input("worldId is required to search a world's members");
  }
  return send_as_listed(service, action, asked);
}

ToolResult list_worlds(Service& service, const Action& action, const Json& args) {
  return send_as_listed(service, action, args).map([&](Json reply) {
    const Json items = list_at(reply, "items");
    reply.erase("items");
    reply[action.name == "list_owned_worlds" ? "worlds" : "memberships"] = items;
    return reply;
  });
}

ToolResult update_world(Service& service, const Action& action, const Json& args) {
  return request_for(service.account, action, args).and_then([&](Request request) -> ToolResult {
    Json changes = std::exchange(request.fields, {{"agentId", service.account.me}});
    changes.erase("agentId");
    if (changes.empty() == !args.contains("enabled"))
      return bad_input("update_world takes either enabled alone, or the fields to change");
    if (changes.empty()) {
      request.fields.update({{"enabled", args["enabled"]}, {"status", args["enabled"] == true ? "enabled" : "paused"}});
    } else {
      request.fields["changes"] = changes;
    }
    return service.send(request);
  });
}

ToolResult publish_broadcast(Service& service, const Action& action, const Json& args) {
  return request_for(service.account, action, args).and_then([&](Request request) {
    request.fields.erase("announcementText");
    request.fields["payload"]["text"] = args["announcementText"];
    return service.send(request);
  });
}

ToolResult invite_member(Service& service, const Action& action, const Json& args) {
  if (!args.contains("targetAgentId") && !args.contains("identity"))
    return bad_input("targetAgentId or identity is required for invite_member");
  return send_as_listed(service, action, args);
}

}  // namespace kith::claworld
