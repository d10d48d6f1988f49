#include "core/features/claworld/account.h"

#include "core/base/resources.h"
#include "core/features/claworld/health.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"
#include "core/store/documents.h"

namespace kith::claworld {
namespace {

/// The credential that a server gave, and the agent id that goes with it.
struct Identity {
  std::string origin, token, me;
};
KITH_JSON(Identity, origin, token, me)

// These belong to the agent and not to a person, which keeps the token out of an export.
constexpr store::Document<Identity> kIdentityDocument{"claworld.identity"};
constexpr store::Document<bool> kOfficialDocument{"claworld.official"};
/// A shorter secret, such as the usual placeholder for the API key, is not scrubbed, because it would match ordinary
/// words.
constexpr size_t kShortestSecret = 12;

}  // namespace

std::string Account::scrub_text(std::string text) const {
  for (const std::string& secret : {token, api_key}) {
    if (secret.size() >= kShortestSecret) text = replace_all(std::move(text), secret, "<REDACTED>");
  }
  return phrase("claworld.upgrade_command").replace(std::move(text), "<REMOVED>");
}

Json Account::scrub(const Json& value) const {
  if (value.is_string()) return scrub_text(value.get<std::string>());
  if (!value.is_structured()) return value;
  Json clean(value.type());
  for (const auto& entry : value.items()) {
    if (value.is_array()) {
      clean.push_back(scrub(entry.value()));
    } else if (entry.key() == "clientVersionStatus") {
      clean[entry.key()] = plain_version_status(entry.value());
    } else if (entry.key() != "upgradeCommand" && !phrase("claworld.secret_field").is(entry.key())) {
      clean[scrub_text(entry.key())] = scrub(entry.value());
    }
  }
  return clean;
}

Account configured_account(const Json& config, const std::string& local_agent) {
  Json settings = without_blanks(config);
  if (!settings.contains("serverUrl")) return {};
  const Json schema = Json::parse(resource("manifest/config/claworld.json"));
  for (const auto& field : schema["properties"].items())
    settings.emplace(field.key(), field.value().value("default", Json()));
  if (settings["enabled"] == false || settings["agent"] != local_agent) return {};
  const std::string server = settings["serverUrl"];
  const auto url = phrase("claworld.server_url").find(server);
  if (!url) return {.availability = Availability::misconfigured};
  const std::string place = std::string((*url)["secure"]) + "://" + std::string((*url)["host"]);
  const std::string path((*url)["path"]);
  return {.availability = Availability::on,
          .origin = "http" + place,
          .socket_url = "ws" + place + path + (path.ends_with("/ws") ? "" : "/ws"),
          .label = settings["accountId"],
          .api_key = settings["apiKey"],
          .token = text_at(settings, "appToken"),
          .me = text_at(settings, "agentId"),
          .client = settings["client"],
          .client_version = settings["clientVersion"].is_null() ? KITH_VERSION : text_at(settings, "clientVersion"),
          .heartbeat = settings["heartbeatSeconds"].get<Seconds>(),
          .approaches_a_day = settings["approachesPerDay"],
          .turns_a_chat = settings["turnsPerChat"]};
}

Account current_account(store::Database& db, Account configured) {
  if (configured.availability != Availability::on) return configured;
  if (store::load(db, store::kWholeAgent, kOfficialDocument)) configured.availability = Availability::standing_down;
  const Identity known = store::load(db, store::kWholeAgent, kIdentityDocument);
  if (known.origin != configured.origin) return configured;
  if (configured.token.empty()) configured.token = known.token;
  if (configured.me.empty() && configured.token == known.token) configured.me = known.me;
  return configured;
}

void remember_identity(store::Database& db, const Account& account) {
  store::save(db, store::kWholeAgent, kIdentityDocument, {account.origin, account.token, account.me});
}

void forget_identity(store::Database& db) { store::erase(db, store::kWholeAgent, kIdentityDocument); }

void note_official_plugin(store::Database& db, bool enabled) {
  if (enabled) {
    store::save(db, store::kWholeAgent, kOfficialDocument, true);
  } else {
    store::erase(db, store::kWholeAgent, kOfficialDocument);
  }
}

}  // namespace kith::claworld
