#pragma once

#include "core/features/followup/plans/calendar_events.h"

namespace kith::followup {

/// What a calendar holds from a month ago until a little over a year ahead.
struct CalendarContents {
  /// Empty if the calendar gives itself no name.
  std::string name;
  std::vector<CalendarSeries> series;
  /// How many events have a time, a zone or a repeat rule that could not be read.
  size_t left_out = 0;
};

/// An error's message is the wording entry that says what is wrong with the text. It never quotes the text.
Result<CalendarContents> read_ics(std::string_view text, Instant now);

}  // namespace kith::followup
