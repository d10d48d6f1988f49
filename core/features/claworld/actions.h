#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/features/claworld/service.h"

// The actions of the five public tools.
namespace kith::claworld {

enum class Family { account, search, profile, worlds, conversations };
constexpr auto names_of(Family /*unused*/) {
  return names("claworld_manage_account", "claworld_search", "claworld_get_public_profile", "claworld_manage_worlds",
               "claworld_manage_conversations");
}

/// What a Management turn may do with an action. An `approach` reaches people unasked, and counts toward the day's cap.
enum class Permission { free, approach, owner_only };

struct Action;
using Steps = ToolResult (*)(Service& service, const Action& action, const Json& args);

struct Action {
  Family family;
  std::string_view name;
  /// The method and the path, in which `{field}` is a required argument.
  std::string_view route;
  /// The arguments that are sent on; `*` marks a required one.
  std::string_view fields;
  /// JSON for the fields that are not given.
  std::string_view defaults = "{}";
  /// For an action that is more than the one request above.
  Steps steps = nullptr;
  Permission permission = Permission::free;
  Seconds timeout = kQuickCall;
  /// The field of the request that holds our own agent id.
  std::string_view self = "agentId";
};

std::span<const Action> all_actions();
/// Trims the arguments, and gives each of their other spellings its one name.
Json plain_arguments(Family family, const Json& args);
/// The action that the arguments name, or else the one that their fields imply.
const Action& choose_action(Family family, const Json& args);
/// The request that the table describes, or what is missing for it.
tl::expected<Request, Refusal> request_for(const Account& account, const Action& action, const Json& args);
ToolResult perform(Service& service, const Action& action, const Json& args);

}  // namespace kith::claworld
