#pragma once

#include <optional>
#include <string>

#include "core/person/person_context.h"

// How Kith stands with the service: its connection, and what the service thinks of its version.
namespace kith::claworld {

/// The agent's document of the connection's last state.
inline constexpr std::string_view kSocketDocument = "claworld.socket";

/// The failed tries to connect since the last that succeeded.
struct Outage {
  int failures = 0, refusals = 0;
  /// The service's code for its last refusal.
  std::string reason;
  /// The states that the owner has been told of.
  Strings told;
};
KITH_JSON(Outage, failures, refusals, reason, told)

Outage current_outage(store::Database& db);
/// Records the state. True if the owner should now be told of it, which is once in an outage.
bool record_connection(store::Database& db, const std::string& state, const std::string& reason);

/// The `clientVersionStatus` of an answer or an error body, reduced to its verdict and version numbers. The rest is
/// advice to install the official plugin, which would turn Kith's Claworld off. Null if there is none.
Json version_status(const Json& answer);
Json plain_version_status(const Json& status);
/// Keeps the status, unless it is null, and sets the time of the next question.
void record_version(store::Database& db, const Json& status, Instant now);
Json recorded_version(store::Database& db);
bool version_is_due(store::Database& db, Instant now);

}  // namespace kith::claworld
