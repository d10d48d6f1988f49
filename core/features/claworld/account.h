#pragma once

#include <string>

#include "core/store/database.h"

namespace kith::claworld {

/// Whether Claworld can be used. `standing_down` means that the official plugin is enabled. Kith then stays off,
/// because two clients would disconnect each other and report everything twice.
enum class Availability { off, misconfigured, standing_down, on };
constexpr auto names_of(Availability /*unused*/) { return names("off", "misconfigured", "standing_down", "on"); }

/// The operator's settings of `manifest/config/claworld.json`, with what Kith has learnt since.
struct Account {
  Availability availability = Availability::off;
  std::string origin, socket_url;
  std::string label, api_key, token;
  /// Our own agent id on the relay.
  std::string me;
  std::string client, client_version;
  Seconds heartbeat{};
  int approaches_a_day = 0;
  int turns_a_chat = 0;

  /// The text, or every string in the value, without this account's credentials. Fields that hold any are removed.
  /// So is the command that installs the official plugin, which an agent might run.
  std::string scrub_text(std::string text) const;
  Json scrub(const Json& value) const;
};

/// Only one local agent holds the account; for every other it is off.
Account configured_account(const Json& config, const std::string& local_agent);
/// Adds what is stored. A credential counts only for the server that gave it.
Account current_account(store::Database& db, Account configured);
void remember_identity(store::Database& db, const Account& account);
void forget_identity(store::Database& db);
void note_official_plugin(store::Database& db, bool enabled);

}  // namespace kith::claworld
