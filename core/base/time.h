#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace kith {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using Seconds = std::chrono::seconds;
using Minutes = std::chrono::minutes;
using Hours = std::chrono::hours;
using Days = std::chrono::days;
using Instant = std::chrono::sys_seconds;
using LocalTime = std::chrono::local_seconds;
using LocalDay = std::chrono::local_days;
using Date = std::chrono::year_month_day;

class ZoneRules;

/// An IANA zone, or a fixed offset that stays one.
class Zone {
 public:
  /// Takes `Europe/Lisbon` in any case, `UTC`, `UTC+8`, `GMT-03:30` or `+08:00`.
  static Result<Zone> parse(std::string_view text);

  static std::vector<std::string> all_names();

  const std::string& name() const { return name_; }
  Seconds offset(Instant at) const;
  LocalTime local(Instant at) const { return LocalTime(at.time_since_epoch() + offset(at)); }
  LocalDay day(Instant at) const { return std::chrono::floor<Days>(local(at)); }
  Minutes clock(Instant at) const { return std::chrono::floor<Minutes>(local(at) - day(at)); }
  /// A time that a change of clocks skips moves forward by the gap; one that comes twice is the first.
  Instant instant(LocalTime time) const;
  /// The first time after `after` that the clocks show `clock`.
  Instant next(Minutes clock, Instant after) const;
  /// ISO 8601 with this zone's offset.
  std::string iso(Instant at) const;

 private:
  std::string name_ = "UTC";
  const ZoneRules* rules_ = nullptr;
  Seconds fixed_{0};
};

/// A part of every day, which may wrap midnight. It is empty where both ends are equal.
struct DailyWindow {
  Minutes start{0};
  Minutes end{0};

  bool holds(Minutes clock) const {
    return start <= end ? clock >= start && clock < end : clock >= start || clock < end;
  }
};

/// ISO 8601 with `Z` or an offset.
Result<Instant> parse_instant(std::string_view text);
std::optional<LocalDay> parse_day(std::string_view text);
/// `HH:MM`, as minutes after midnight.
Result<Minutes> parse_clock(std::string_view text);
std::string format_clock(Minutes clock);
std::string format_day(LocalDay day);
/// ISO 8601 in UTC, ending in `Z`.
std::string format_utc(Instant at);
/// 1 for Monday to 7 for Sunday.
inline int weekday_of(LocalDay day) { return static_cast<int>(std::chrono::weekday(day).iso_encoding()); }
inline Seconds hours(double count) { return std::chrono::round<Seconds>(std::chrono::duration<double>(count * 3600)); }

}  // namespace kith
