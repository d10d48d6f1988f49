#pragma once

#include <functional>

#include "core/features/followup/calendar/ical.h"

namespace kith::followup {

/// Expands the repeat rules of one calendar. They share an allowance of work, and once that is used up a `Failure`
/// ends the reading, so that no file can keep Kith busy for long.
class RuleExpander {
 public:
  /// Turns a rule's `UNTIL` in UTC into the local time of its series.
  using ToLocal = std::function<LocalTime(Instant)>;

  /// The occurrences from `from` to `to`. It is empty for a rule that Kith does not expand: one that counts in hours
  /// or less, or in a calendar other than the Gregorian or the Chinese.
  std::optional<std::vector<LocalTime>> expand(icalproperty* rule, LocalTime start, LocalTime from, LocalTime to,
                                               const ToLocal& to_local);

 private:
  std::optional<std::vector<LocalTime>> list_times(icalproperty* property, LocalTime start, LocalTime from,
                                                   LocalTime to, const ToLocal& to_local);
  void spend(int64_t steps);

  int64_t steps_ = 0;
  std::chrono::nanoseconds processor_time_{0};
};

}  // namespace kith::followup
