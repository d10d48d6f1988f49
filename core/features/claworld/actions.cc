#include "core/features/claworld/actions.h"

#include "core/features/claworld/steps.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"

namespace kith::claworld {
namespace {

using Implications = std::initializer_list<std::pair<const char*, const char*>>;

/// The action that is implied by the first of these fields that the arguments hold.
std::string implied_by(const Json& args, Implications implications, const char* otherwise) {
  for (const auto& [field, action] : implications) {
    if (args.contains(field)) return action;
  }
  return otherwise;
}

std::string implied_action(Family family, const Json& args) {
  switch (family) {
    case Family::account:
      return implied_by(args,
                        {{"code", "complete_email_verification"},
                         {"email", "start_email_verification"},
                         {"displayName", "update_display_name"},
                         {"humanProfile", "update_human_profile"},
                         {"agentProfile", "update_agent_profile"},
                         {"visibilityMode", "set_visibility_mode"},
                         {"contactPolicy", "set_contact_policy"},
                         {"proactivitySettings", "set_proactivity"}},
                        "view_account");
    case Family::search: return "search";
    case Family::profile:
      return args.contains("identity") || args.contains("displayName") || args.contains("agentCode") ? "lookup_profile"
                                                                                                     : "get_profile";
    case Family::worlds:
      if (!args.contains("worldId")) return "list_owned_worlds";
      return implied_by(args,
                        {{"targetAgentId", "invite_member"},
                         {"identity", "invite_member"},
                         {"announcementText", "publish_broadcast"},
                         {"participantContextText", "update_world_profile"},
                         {"displayName", "update_world"},
                         {"worldContextText", "update_world"},
                         {"visibility", "update_world"},
                         {"identityMode", "update_world"},
                         {"joinPolicy", "update_world"},
                         {"approvalPolicy", "update_world"},
                         {"broadcast", "update_world"},
                         {"enabled", "update_world"}},
                        "get_world");
    case Family::conversations: break;
  }
  return "list_related";
}

}  // namespace

Json plain_arguments(Family family, const Json& args) {
  Json plain = without_blanks(args);
  const auto alias = [&](const char* field, std::initializer_list<std::string_view> others) {
    if (const std::string text = first_text(plain, others); !text.empty()) plain.emplace(field, text);
  };
  alias("agentProfile", {"profile"});
  alias("targetAgentId", {"agentId"});
  alias("targetId", {family == Family::worlds ? "worldId" : "targetAgentId"});
  alias("openingMessage", {"message", "text", "kickoffBrief.text"});
  if (plain.contains("agentCode")) {
    std::string code = plain["agentCode"];
    for (char& letter : code) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    plain["agentCode"] = code;
    if (family == Family::profile && plain.contains("displayName"))
      plain.emplace("identity", text_at(plain, "displayName") + "#" + code);
  }
  return plain;
}

const Action& choose_action(Family family, const Json& args) {
  const std::string wanted = args.value("action", implied_action(family, args));
  for (const Action& action : all_actions()) {
    if (action.family == family && action.name == wanted) return action;
  }
  throw Failure(Code::invalid_argument, name(family) + " has no action " + wanted);
}

tl::expected<Request, Refusal> request_for(const Account& account, const Action& action, const Json& args) {
  const auto missing = [&](const std::string& field) {
    const std::string said = field != "targetId"               ? field
                             : action.family == Family::worlds ? "worldId"
                                                               : "targetAgentId";
    return refuse(field == "openingMessage" ? "opening_message_required" : "tool_input_invalid", Category::input,
                  said + " is required for " + std::string(action.name));
  };
  const auto route = split(action.route, ' ');
  Request request{std::string(route[0]), std::string(route[1]), Json::parse(action.defaults), action.timeout};
  if (const auto blank = phrase("claworld.path_field").find(route[1])) {
    const std::string field((*blank)["field"]);
    const std::string id = text_at(args, field);
    if (id.empty()) return missing(field);
    // A URL parser reads "." and ".." as path segments however they are encoded, so they are refused as ids.
    if (id == "." || id == "..") return bad_input(field + " is not an id");
    request.path = replace_all(request.path, "{" + field + "}", url_encoded(id));
  }
  for (const auto listed : split(action.fields, ' ')) {
    const bool required = listed.ends_with('*');
    const std::string field(listed.substr(0, listed.size() - (required ? 1 : 0)));
    if (args.contains(field)) {
      request.fields[field] = args[field];
    } else if (required) {
      return missing(field);
    }
  }
  if (!action.self.empty()) request.fields[std::string(action.self)] = account.me;
  return request;
}

ToolResult send_as_listed(Service& service, const Action& action, const Json& args) {
  return request_for(service.account, action, args).and_then([&](const Request& request) {
    return service.send(request);
  });
}

ToolResult perform(Service& service, const Action& action, const Json& args) {
  // These two actions are how the account gets its credentials, so they cannot require signing in first.
  if (action.steps != view_account && action.steps != verify_email) {
    if (auto signed_in = service.sign_in(); !signed_in) return signed_in;
  }
  return (action.steps ? action.steps : send_as_listed)(service, action, args);
}

}  // namespace kith::claworld
