#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/time.h"

namespace kith {

/// A zone's offsets from UTC at all times, read from its compiled file (TZif, RFC 8536). The date library reads such
/// files only from the system's folder, and leaves out the rule for the years after a file's last listed change.
class ZoneRules {
 public:
  /// Nothing if the bytes are not a whole TZif file of version 2 or later.
  static std::optional<ZoneRules> parse(std::string_view file);

  Seconds offset(Instant at) const;

 private:
  /// A change of clocks on a weekday of a month, on a day of the year, or on one that does not count 29 February.
  struct YearlyChange {
    enum class Kind { weekday, day, day_without_leap } kind = Kind::weekday;
    unsigned month = 1;
    /// 5 is the last.
    unsigned week = 1;
    unsigned day = 0;
    Seconds clock{0};

    LocalTime in(std::chrono::year year) const;
  };

  struct DaylightSaving {
    Seconds offset{0};
    YearlyChange begins;
    YearlyChange ends;
  };

  static std::optional<YearlyChange> parse_yearly_change(const std::string& text);
  /// Reads a POSIX `TZ` value, such as `CET-1CEST,M3.5.0,M10.5.0/3`.
  bool read_later_rule(const std::string& text);
  Seconds later_offset(Instant at) const;

  std::vector<Instant> changes_;
  /// The offset before the first change, then the offset after each.
  std::vector<Seconds> offsets_;
  /// These hold from the last change on.
  Seconds standard_{0};
  std::optional<DaylightSaving> daylight_;
};

}  // namespace kith
