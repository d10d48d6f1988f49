#pragma once

#include <optional>
#include <string>

#include "core/base/json.h"
#include "core/base/strings.h"

namespace kith {

/// Whose call it is: the model's, a person's own, or the host's. Each may do all that the one before it may.
enum class Role { agent, user, host };
constexpr auto names_of(Role /*unused*/) { return names("agent", "user", "host"); }

/// Who may write to the agent on one channel.
struct ChannelAccess {
  Strings allow;
  bool groups = false;
};
KITH_JSON(ChannelAccess, allow, groups)

/// The host's rules on who is who, as the adapter reads them from its configuration.
struct AccessRules {
  /// The owner's `channel:id` addresses, and how many entries the host's own list of them has.
  Strings owners;
  size_t owner_entries = 0;
  /// The addresses of the further people whom the operator has Kith serve.
  std::map<std::string, Strings> people;
  std::map<std::string, ChannelAccess> channels;
};
KITH_JSON(AccessRules, owners, owner_entries, people, channels)

/// Who is calling. The adapter sets it beside the arguments, so a model can never claim to be someone.
struct Caller {
  Role role = Role::user;
  /// Nothing for a group, a stranger or a turn that no person began.
  std::optional<std::string> person_id;
  /// The host's id of the user's message, and whether it joins the one before it in a single turn.
  std::string turn;
  bool continues = false;
  /// Where this person can be reached, if the call shows it.
  Json route;
  /// The session of a direct chat, and whether its outside channel now leads to someone else.
  std::string session;
  bool session_shared = false;
  /// The outside channel and sender of a direct message, whether or not they are served.
  std::string channel;
  std::string sender;
  /// The host's access rules, if it gave an origin.
  AccessRules access;
  /// The host's hook that made the call, for the doctor.
  std::string hook;
};

/// Reads the `caller` of `docs/abi.md`.
Result<Caller> read_caller(const Json& json);

/// The person whom the access rules name at this address.
std::optional<std::string> person_at(const AccessRules& access, const std::string& channel, const std::string& sender);

/// The owner's `channel:id` addresses under the host's access rules.
Strings owner_addresses(const AccessRules& access);

}  // namespace kith
