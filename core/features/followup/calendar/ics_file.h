#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kith::followup {

inline constexpr size_t kMostCalendarBytes = size_t{10} << 20;

/// The parts of a calendar file that Kith uses. Each event and zone is a small text of its own for libical to parse,
/// without descriptions, attendees, attachments or alarms.
struct IcsFile {
  /// The calendar's own properties, inside a `VCALENDAR`.
  std::string head;
  std::vector<std::string> zones, events;
};

/// Throws a `Failure` whose message is the wording entry that says what is wrong with the file.
IcsFile split_ics_file(std::string_view text);

}  // namespace kith::followup
