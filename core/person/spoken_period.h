#pragma once

#include <optional>

#include "core/language/text.h"
#include "core/person/settings.h"

namespace kith {

/// Settings that hold from now until a day.
struct SpokenPeriod {
  /// A zone, or sleep and quiet hours, in their stored form. The home zone means that a trip is over.
  Json values = Json::object();
  std::optional<LocalDay> last_day;
};

/// Reads the plainest statements of a trip ("I'm in Rome till Friday"), of its end, and of temporary hours ("quiet
/// hours 8am to 3pm this week"). Returns nothing if any part of the message is left in doubt.
std::optional<SpokenPeriod> read_period(const Text& message, const Settings& current, const Zone& home, Instant now);

}  // namespace kith
