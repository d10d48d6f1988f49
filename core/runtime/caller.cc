#include "core/runtime/caller.h"

#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/language/phrases.h"
#include "core/person/person_context.h"

namespace kith {
namespace {

constexpr std::string_view kWebChat = "webchat";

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
Json direct_route(const Json& origin, const std::string& channel, const std::string& sender) {
  const auto text = [&](const char* key) { return origin.value(key, std::string()); };
  std::string to = text("to");
  std::string account = text("account");
  // Senders share a session, so its chat counts only if it is this sender's.
  if (to.empty() && text("session_channel") == channel && is_listed({text("session_to")}, channel, sender)) {
    to = text("session_to");
    if (account.empty()) account = text("session_account");
  }
  if (to.empty() && phrase("host.sender_is_address").is(channel)) to = sender;
  if (to.empty()) return {};
  return {{"channel", channel}, {"to", to}, {"account", account}, {"thread", text("thread")}};
}

void read_origin(const Json& origin, Caller& caller) {
  const auto text = [&](const char* key) { return origin.value(key, std::string()); };
  const std::string session = text("session");
  const bool by_machine =
      origin.value("trigger", "user") != "user" || origin.value("provenance", "external_user") != "external_user";
  const Pattern& group_address = phrase("host.group_address");
  const bool in_group =
      origin.value("group", false) || group_address.in(text("from")) || group_address.in(text("chat"));
  if (in_group || by_machine || phrase("host.not_direct_session").in(session)) return;
  const Json access = origin.value("access", Json::object());
  const std::string channel = text("channel");
  const std::string sender = text("sender");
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
      !text("session_to").empty() && person_at(access, text("session_channel"), text("session_to")) != kOwner;
}

}  // namespace

std::optional<std::string> person_at(const Json& access, const std::string& channel, const std::string& sender) {
  if (is_listed(owner_addresses(access), channel, sender)) return std::string(kOwner);
  const Json people = access.value("people", Json::object());
  for (const auto& entry : people.items()) {
    if (is_listed(entry.value().get<Strings>(), channel, sender)) return entry.key();
  }
  return std::nullopt;
}

Strings owner_addresses(const Json& access) {
  Strings owners = access.value("owners", Strings{});
  std::erase(owners, "*");
  if (!owners.empty()) return owners;
  const Json channels = access.value("channels", Json::object());
  for (const auto& entry : channels.items()) {
    const Strings allowed = entry.value().value("allow", Strings{});
    if (allowed.size() == 1 && allowed[0] != "*")
      owners.push_back(entry.key() + ":" + bare_sender(entry.key(), allowed[0]));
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
    read_origin(json["origin"], caller);
  } else if (!json.value("group", false)) {
    caller.person_id = json.value("person", std::string(kOwner));
    caller.route = json.value("route", Json());
  }
  return caller;
}

}  // namespace kith
