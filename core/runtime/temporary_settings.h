#pragma once

#include "core/runtime/transaction.h"

// Settings that hold for a time: the zone of a trip, or the hours of a shift. While they are in force they lie over
// the person's own in `person.settings`, whose `stated` keeps the standing values.
namespace kith {

enum class TemporaryKind { zone, hours };
constexpr auto names_of(TemporaryKind /*unused*/) { return names("zone", "hours"); }

struct TemporarySettings {
  static constexpr std::string_view kType = "temporary_settings";
  std::optional<std::string> timezone, sleep_time, wake_time, quiet_hours_start, quiet_hours_end;
  /// As `parse_local_time` takes them. `from` is on the person's present clock, and `until` on that of `timezone`.
  std::optional<std::string> from, until;
  /// Ends the settings of this kind that are in force or, if there are none, those that are planned.
  std::optional<TemporaryKind> end;
  /// With `end`, leaves planned settings alone.
  bool only_in_force = false;
};
KITH_JSON(TemporarySettings, timezone, sleep_time, wake_time, quiet_hours_start, quiet_hours_end, from, until, end)

/// Whether the arguments of `kith_setup` ask for temporary settings, and the change that they then stand for.
bool is_temporary(const Json& arguments);
Result<Change> parse_temporary(const Json& arguments);

/// The person's zone when they are not on a trip.
Zone home_zone(const PersonContext& person);
/// One sentence for each period that is in force or planned.
Strings describe_temporary(const PersonContext& person);

/// This has to come before the features are registered, so that their handlers see the settings that are in force.
void register_temporary_settings(Runtime& runtime);

}  // namespace kith
