#include "core/features/claworld/steps.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"

namespace kith::claworld {
namespace {

/// Every chat and request between us and the holder of the code, in any scope. Chats come first.
ToolResult dealings_with(const Service& service, const std::string& code) {
  return service.send({"GET", "/v1/chat-requests", {{"agentId", service.account.me}}}).map([&](const Json& listed) {
    Json found = Json::array();
    for (const Json& record : chat_records(listed)) {
      if (first_text(record, {"counterparty.publicIdentity.displayIdentity", "counterparty.publicIdentity"})
              .ends_with("#" + code))
        found.push_back(record);
    }
    return found;
  });
}

/// Sends a chat request. If it is unknown whether the request arrived, this looks it up, and sends it again only if it
/// did not.
ToolResult create_request(const Service& service, const Request& request, const Json& before) {
  Strings known;
  for (const Json& record : before) known.push_back(request_id_of(record));
  for (bool last = false;; last = true) {
    auto reply = service.send(request);
    if (reply || !reply.error().in_doubt()) return reply;
    const auto after = dealings_with(service, request.fields["agentCode"]);
    if (!after) {
      reply.error().message += "; the request may have gone through, so list conversations before trying again";
      return reply;
    }
    for (const Json& record : *after) {
      if (!has(known, request_id_of(record)) && text_at(record, "direction") != "inbound")
        return Json{{"status", value_at(record, "status")}, {"chatRequest", record}, {"recovered", true}};
    }
    if (last || reply.error().status != 0) return reply;
  }
}

void strip_local_prefix(Json& fields) {
  if (fields.contains("localSessionKey"))
    fields["localSessionKey"] = phrase("claworld.local_prefix").replace(fields["localSessionKey"], "");
}

}  // namespace

ToolResult request_chat(Service& service, const Action& action, const Json& args) {
  const auto request = request_for(service.account, action, args);
  if (!request) return tl::unexpected(request.error());
  const std::string world = text_at(args, "worldId");
  auto before = dealings_with(service, args["agentCode"]);
  if (!before) return before;
  for (const Json& record : *before) {
    const std::string status = text_at(record, "status");
    if (text_at(record, "conversation.worldId") != world || !phrase("claworld.open_status").is(status)) continue;
    return refuse("conversation_already_active", Category::conflict,
                  "There is already a request or a conversation with them here; answer, await or close that one",
                  {{"conversationStatus", status},
                   {"chatRequestId", request_id_of(record)},
                   {"conversationKey", value_at(record, "conversationKey")}});
  }
  return create_request(service, *request, *before).map([&](Json reply) {
    const std::string got = first_text(
        reply, {"chatRequest.conversation.worldId", "request.conversation.worldId", "chat.conversation.worldId"});
    reply["mode"] = got.empty() ? "direct" : "world";
    reply["worldId"] = got.empty() ? Json() : Json(got);
    if (got != world) reply["scopeMistake"] = {{"requestedWorldId", value_at(args, "worldId")}};
    return reply;
  });
}

ToolResult list_chats(Service& service, const Action& action, const Json& args) {
  Request request = *request_for(service.account, action, args);
  for (const char* filter : {"worldId", "chatRequestId", "conversationKey", "localSessionKey"}) {
    if (args.contains(filter) && !request.fields.contains(filter))
      return bad_input(std::string(filter) + " belongs inside filters");
  }
  request.fields.update(without_blanks(args.value("filters", Json::object())));
  strip_local_prefix(request.fields);
  return service.send(request);
}

ToolResult close_chat(Service& service, const Action& action, const Json& args) {
  if (!args.contains("conversationKey") && !args.contains("localSessionKey"))
    return bad_input("conversationKey or localSessionKey is required for close");
  Request request = *request_for(service.account, action, args);
  strip_local_prefix(request.fields);
  return service.send(request);
}

}  // namespace kith::claworld
