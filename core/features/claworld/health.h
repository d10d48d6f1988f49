#pragma once

#include <optional>
#include <string>

#include "core/person/person_context.h"

// The state of the connection to the service, and whether the service accepts Kith's version.
namespace kith::claworld {

enum class SocketState { connected, down, replaced, unauthorized, refused };
constexpr auto names_of(SocketState /*unused*/) {
  return names("connected", "down", "replaced", "unauthorized", "refused");
}

/// Nothing if the host has never reported on the connection.
std::optional<SocketState> socket_state(store::Database& db);

/// The failed tries to connect since the last that succeeded.
struct Outage {
  int failures = 0, refusals = 0;
  /// The service's code for its last refusal.
  std::string reason;
  /// The states that the owner has been told of.
  std::vector<SocketState> told;
};
KITH_JSON(Outage, failures, refusals, reason, told)

Outage current_outage(store::Database& db);
/// Records the state. True if the owner should now be told of it, which is once in an outage.
bool record_connection(store::Database& db, SocketState state, const std::string& reason);

/// The `clientVersionStatus` of an answer or an error body, reduced to its verdict and version numbers. The rest is
/// advice to install the official plugin, which would turn Kith's Claworld off. Null if there is none.
Json version_status(const Json& answer);
Json plain_version_status(const Json& status);
/// Keeps the status, unless it is null, and sets the time of the next question.
void record_version(store::Database& db, const Json& status, Instant now);
Json recorded_version(store::Database& db);
bool version_is_due(store::Database& db, Instant now);

}  // namespace kith::claworld
