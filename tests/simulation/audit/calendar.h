#pragma once

#include <date/tz.h>

#include <chrono>

// The simulation's own zone arithmetic, straight from the date library.
namespace kith::simulation {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using Time = std::chrono::sys_seconds;
using Span = std::chrono::seconds;
using Clock = std::chrono::minutes;
using Region = const date::time_zone*;

inline date::local_days day_in(Region zone, Time at) { return date::floor<date::days>(zone->to_local(at)); }
inline Clock clock_in(Region zone, Time at) { return date::floor<Clock>(zone->to_local(at) - day_in(zone, at)); }

/// The offset from before a change of clocks moves a skipped time on by the gap, and gives the first of a doubled one.
inline Time time_in(Region zone, date::local_seconds local) {
  return Time(local.time_since_epoch() - zone->get_info(local).first.offset);
}

inline Time next_in(Region zone, Clock clock, Time after) {
  const Time today = time_in(zone, day_in(zone, after) + clock);
  return today > after ? today : time_in(zone, day_in(zone, after) + date::days(1) + clock);
}

/// A part of every day, which may wrap midnight.
struct Window {
  Clock start{0}, end{0};

  bool holds(Clock clock) const { return (clock - start + 24h) % 24h < (end - start + 24h) % 24h; }
};

}  // namespace kith::simulation
