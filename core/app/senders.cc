#include "core/app/senders.h"

#include <algorithm>

#include "core/language/phrases.h"
#include "core/person/person_context.h"

namespace kith {
namespace {

/// What is known of who writes on one channel.
struct ChannelSenders {
  bool owner_wrote = false;
  /// Until the owner has written there, the last sender whom Kith did not serve.
  std::string unserved;
};
KITH_JSON(ChannelSenders, owner_wrote, unserved)
constexpr store::Document<std::map<std::string, ChannelSenders>> kSenders{"channel_senders"};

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
  auto seen = store::load(db, store::kWholeAgent, kSenders);
  ChannelSenders& entry = seen[caller.channel];
  if (entry.owner_wrote) return;
  entry = {by_owner, by_owner ? "" : caller.sender};
  store::save(db, store::kWholeAgent, kSenders, seen);
}

std::string advice_for(const Caller& caller) {
  if (!is_unserved(caller)) return {};
  const size_t listed = caller.access.owner_entries;
  // Once the host's list of owners has an entry, a channel's only sender no longer counts as the owner. So the advice
  // for a first entry points to the doctor, which keeps those senders.
  return say(Language::en, listed > 0 ? "doctor.advice.append" : "doctor.advice.first",
             {{"address", caller.channel + ":" + caller.sender}, {"n", std::to_string(listed)}});
}

void examine_senders(store::Database& db, const AccessRules& access, Findings& findings) {
  const Strings owners = owner_addresses(access);
  auto channels = store::load(db, store::kWholeAgent, kSenders);
  for (const auto& configured : access.channels) channels.try_emplace(configured.first);
  for (const auto& [channel, senders] : channels) {
    const std::string& sender = senders.unserved;
    const bool ignored = !sender.empty() && !person_at(access, channel, sender);
    if (!ignored && (senders.owner_wrote || names_owner_on(owners, channel))) continue;
    const std::string address = channel + ":" + (ignored ? sender : "YOUR_ID");
    Json wanted = owners;
    wanted.push_back(address);
    findings.add("owner." + channel, Severity::warn, ignored ? "owner.ignored" : "owner.missing",
                 {{"channel", channel}, {"address", address}, {"owners", dump(wanted)}});
  }
}

}  // namespace kith
