#include "core/features/claworld/health.h"

#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"

namespace kith::claworld {
namespace {

/// The service's last verdict on Kith's version, and when to ask again.
struct VersionCheck {
  Json status;
  Instant due;
};
KITH_JSON(VersionCheck, status, due)

constexpr store::Document<SocketState> kSocketDocument{"claworld.socket"};
constexpr store::Document<Outage> kOutageDocument{"claworld.outage"};
constexpr store::Document<VersionCheck> kVersionDocument{"claworld.version"};
/// This many refusals are tolerated, because a single one may come from a server that is restarting.
constexpr int kRefusalsTolerated = 3;
/// This many failures take about an hour. Tries are counted and not time, so that a sleeping laptop is not taken for an
/// outage.
constexpr int kFailuresTolerated = 60;

}  // namespace

std::optional<SocketState> socket_state(store::Database& db) {
  return store::find(db, store::kWholeAgent, kSocketDocument);
}

Outage current_outage(store::Database& db) { return store::load(db, store::kWholeAgent, kOutageDocument); }

bool record_connection(store::Database& db, SocketState state, const std::string& reason) {
  store::save(db, store::kWholeAgent, kSocketDocument, state);
  if (state == SocketState::connected) {
    store::erase(db, store::kWholeAgent, kOutageDocument);
    return false;
  }
  Outage outage = current_outage(db);
  ++outage.failures;
  if (state == SocketState::refused) {
    ++outage.refusals;
    outage.reason = phrase("claworld.plain_code").is(reason) ? reason : "unknown";
  }
  const bool lasting = state == SocketState::down      ? outage.failures >= kFailuresTolerated
                       : state == SocketState::refused ? outage.refusals >= kRefusalsTolerated
                                                       : true;
  const bool tell = lasting && !has(outage.told, state);
  if (tell) outage.told.push_back(state);
  store::save(db, store::kWholeAgent, kOutageDocument, outage);
  return tell;
}

Json version_status(const Json& answer) {
  for (const char* path : {"profile.clientVersionStatus", "clientVersionStatus"}) {
    if (const Json& status = value_at(answer, path); status.is_object()) return plain_version_status(status);
  }
  return {};
}

Json plain_version_status(const Json& status) {
  Json plain = Json::object();
  if (const Json& compatible = value_at(status, "compatible"); compatible.is_boolean())
    plain["compatible"] = compatible;
  for (const char* field : {"status", "reportedVersion", "minSupportedVersion", "latestVersion"}) {
    if (const std::string text = text_at(status, field); phrase("claworld.plain_code").is(text)) plain[field] = text;
  }
  return plain;
}

void record_version(store::Database& db, const Json& status, Instant now) {
  const Instant due = now + (status.is_null() ? Hours(6) : Hours(24));
  store::save(db, store::kWholeAgent, kVersionDocument, {status.is_null() ? recorded_version(db) : status, due});
}

Json recorded_version(store::Database& db) { return store::load(db, store::kWholeAgent, kVersionDocument).status; }

bool version_is_due(store::Database& db, Instant now) {
  const auto check = store::find(db, store::kWholeAgent, kVersionDocument);
  return !check || now >= check->due;
}

}  // namespace kith::claworld
