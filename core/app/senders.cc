#include "core/app/senders.h"

#include <algorithm>

#include "core/language/phrases.h"
#include "core/person/person_context.h"
#include "core/store/schema.h"

namespace kith {
namespace {

/// By channel: true once the owner has written there, and before that the last sender who was not served.
Json seen_senders(store::Database& db) {
  const Json seen = store::load_document(db, "", "senders");
  return seen.is_null() ? Json::object() : seen;
}

/// An address is printed inside a shell command, so one with any other character is never shown.
bool is_unserved(const Caller& caller) {
  return !caller.person_id && !caller.sender.empty() &&
         phrase("host.safe_address").is(caller.channel + ":" + caller.sender);
}

/// An entry without a channel's name counts on every channel.
bool names_owner_on(const Strings& owners, const std::string& channel) {
  return std::any_of(owners.begin(), owners.end(), [&](const std::string& owner) {
    return owner.starts_with(channel + ":") || !contains(owner, ":");
  });
}

}  // namespace

void note_sender(store::Database& db, const Caller& caller) {
  const bool by_owner = caller.person_id == kOwner && !caller.sender.empty();
  if (!by_owner && !is_unserved(caller)) return;
  Json seen = seen_senders(db);
  const Json latest = by_owner ? Json(true) : Json(caller.sender);
  Json& entry = seen[caller.channel];
  if (entry == true || entry == latest) return;
  entry = latest;
  store::save_document(db, "", "senders", seen);
}

std::string advice_for(const Caller& caller) {
  if (!is_unserved(caller)) return {};
  const size_t listed = caller.access.value("owner_entries", size_t{0});
  // A first entry would displace those who are the owner by being a channel's only sender. The doctor keeps them.
  return say(Language::en, listed > 0 ? "doctor.advice.append" : "doctor.advice.first",
             {{"address", caller.channel + ":" + caller.sender}, {"n", std::to_string(listed)}});
}

void examine_senders(store::Database& db, const Json& access, Findings& findings) {
  const Strings owners = owner_addresses(access);
  Json channels = access.value("channels", Json::object());
  channels.update(seen_senders(db));
  for (const auto& entry : channels.items()) {
    const std::string& channel = entry.key();
    const std::string sender = entry.value().is_string() ? entry.value().get<std::string>() : "";
    const bool ignored = !sender.empty() && !person_at(access, channel, sender);
    if (!ignored && (entry.value() == true || names_owner_on(owners, channel))) continue;
    const std::string address = channel + ":" + (ignored ? sender : "YOUR_ID");
    Json wanted = owners;
    wanted.push_back(address);
    findings.add("owner." + channel, "warn", ignored ? "owner.ignored" : "owner.missing",
                 {{"channel", channel}, {"address", address}, {"owners", dump(wanted)}});
  }
}

}  // namespace kith
