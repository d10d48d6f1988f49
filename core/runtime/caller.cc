#include "core/runtime/caller.h"

#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/language/phrases.h"
#include "core/person/person_context.h"
#include "core/runtime/registry.h"

namespace kith {
namespace {

constexpr std::string_view kWebChat = "webchat";

/// Where a turn came from, as the host's hooks describe it. `docs/abi.md` explains each field.
struct Origin {
  std::string session, channel, sender, from, chat, to, account, thread;
  std::string session_channel, session_to, session_account;
  std::string trigger = "user";
  std::string provenance = "external_user";
  bool group = false;
  AccessRules access;
};
KITH_JSON(Origin, session, channel, sender, from, chat, to, account, thread, session_channel, session_to,
          session_account, trigger, provenance, group, access)

/// `telegram:1001`, `tg:1001`, `user:1001`, `<@1001>` and `+1 001` are all `1001` on that channel.
std::string bare_sender(const std::string& channel, std::string_view id) {
  std::string text = fold(trim(id));
  if (text.starts_with(channel + ":")) text.erase(0, channel.size() + 1);
  if (phrase("host.phone_number").is(text)) text = phrase("host.phone_spacing").replace(text, "");
  return phrase("host.address_trimming").replace(text, "");
}

bool is_listed(const Strings& addresses, const std::string& channel, const std::string& sender) {
  const std::string wanted = bare_sender(channel, sender);
  return !wanted.empty() && wanted != "*" &&
         std::any_of(addresses.begin(), addresses.end(),
                     [&](const std::string& address) { return bare_sender(channel, address) == wanted; });
}

/// Some channels keep from plugins the hook that says where a reply goes. Null if nothing else shows it.
Json direct_route(const Origin& origin, const std::string& channel, const std::string& sender) {
  std::string to = origin.to;
  std::string account = origin.account;
  // Senders share a session, so its chat counts only if it is this sender's.
  if (to.empty() && origin.session_channel == channel && is_listed({origin.session_to}, channel, sender)) {
    to = origin.session_to;
    if (account.empty()) account = origin.session_account;
  }
  if (to.empty() && phrase("host.sender_is_address").is(channel)) to = sender;
  if (to.empty()) return {};
  return {{"channel", channel}, {"to", to}, {"account", account}, {"thread", origin.thread}};
}

void read_origin(const Origin& origin, Caller& caller) {
  const std::string& session = origin.session;
  const bool by_machine = origin.trigger != "user" || origin.provenance != "external_user";
  const Pattern& group_address = phrase("host.group_address");
  const bool in_group = origin.group || group_address.in(origin.from) || group_address.in(origin.chat);
  if (in_group || by_machine || phrase("host.not_direct_session").in(session)) return;
  const AccessRules& access = origin.access;
  const std::string& channel = origin.channel;
  const std::string& sender = origin.sender;
  caller.session = session;
  caller.access = access;
  if (channel != kWebChat && !sender.empty()) {
    caller.person_id = person_at(access, channel, sender);
    caller.channel = channel;
    caller.sender = sender;
    caller.route = direct_route(origin, channel, sender);
    return;
  }
  if (phrase("host.unnamed_senders").is(channel)) return;
  // Any other turn without a sender is the local command line's, unless a plugin or the agent made the session for
  // itself.
  if (channel != kWebChat && !phrase("host.local_session").in(session)) return;
  caller.person_id = kOwner;
  if (!session.empty()) caller.route = {{"session", session}};
  caller.session_shared =
      !origin.session_to.empty() && person_at(access, origin.session_channel, origin.session_to) != kOwner;
}

}  // namespace

std::optional<std::string> person_at(const AccessRules& access, const std::string& channel, const std::string& sender) {
  if (is_listed(owner_addresses(access), channel, sender)) return std::string(kOwner);
  for (const auto& [person_id, addresses] : access.people) {
    if (is_listed(addresses, channel, sender)) return person_id;
  }
  return std::nullopt;
}

Strings owner_addresses(const AccessRules& access) {
  Strings owners = access.owners;
  std::erase(owners, "*");
  if (!owners.empty()) return owners;
  for (const auto& [channel, rules] : access.channels) {
    const Strings& allowed = rules.allow;
    if (allowed.size() == 1 && allowed[0] != "*") owners.push_back(channel + ":" + bare_sender(channel, allowed[0]));
  }
  return owners;
}

Result<Caller> read_caller(const Json& json) {
  static const Schema& schema = keep(Schema(Json::parse(resource("manifest/caller.json"))));
  if (auto valid = schema.check(json); !valid) return invalid("caller: " + valid.error().message);
  Caller caller{.role = json.value("role", Role::user),
                .turn = json.value("turn", ""),
                .continues = json.value("continues", false),
                .hook = json.value("hook", "")};
  if (json.contains("origin")) {
    read_origin(parse_arguments<Origin>(json["origin"]), caller);
  } else if (!json.value("group", false)) {
    caller.person_id = json.value("person", std::string(kOwner));
    caller.route = json.value("route", Json());
  }
  return caller;
}

}  // namespace kith
