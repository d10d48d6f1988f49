#include "core/features/claworld/health.h"

#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"
#include "core/store/schema.h"

namespace kith::claworld {
namespace {

constexpr std::string_view kOutageDocument = "claworld.outage";
constexpr std::string_view kVersionDocument = "claworld.version";
/// One refusal may be a server that is restarting.
constexpr int kRefusalsBorne = 3;
/// About an hour of trying. Tries are counted and not time, since a laptop that sleeps is no outage.
constexpr int kFailuresBorne = 60;

}  // namespace

Outage current_outage(store::Database& db) {
  const Json stored = store::load_document(db, "", kOutageDocument);
  return stored.is_null() ? Outage() : stored.get<Outage>();
}

bool record_connection(store::Database& db, const std::string& state, const std::string& reason) {
  store::save_document(db, "", kSocketDocument, state);
  if (state == "connected") {
    store::save_document(db, "", kOutageDocument, nullptr);
    return false;
  }
  Outage outage = current_outage(db);
  ++outage.failures;
  if (state == "refused") {
    ++outage.refusals;
    outage.reason = phrase("claworld.plain_code").is(reason) ? reason : "unknown";
  }
  const bool lasting = state == "down"      ? outage.failures >= kFailuresBorne
                       : state == "refused" ? outage.refusals >= kRefusalsBorne
                                            : true;
  const bool tell = lasting && !has(outage.told, state);
  if (tell) outage.told.push_back(state);
  store::save_document(db, "", kOutageDocument, outage);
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
  store::save_document(db, "", kVersionDocument,
                       {{"status", status.is_null() ? recorded_version(db) : status}, {"due", due}});
}

Json recorded_version(store::Database& db) {
  const Json stored = store::load_document(db, "", kVersionDocument);
  return value_at(stored, "status");
}

bool version_is_due(store::Database& db, Instant now) {
  const Json stored = store::load_document(db, "", kVersionDocument);
  return stored.is_null() || now >= stored["due"].get<Instant>();
}

}  // namespace kith::claworld
