#pragma once

#include "core/features/followup/calendar/ics_reader.h"
#include "core/runtime/runtime.h"

// A calendar's source is the path of a file or a web address. An address is often a secret, so no error quotes it.
namespace kith::followup {

bool is_web_address(std::string_view source);

/// Reads the calendar, with nothing locked. An error's message is the wording entry that gives the cause, and its code
/// is `Code::host` if the server did not answer or had a passing fault. Only the owner may read files, or use plain
/// HTTP, since both reach into the Gateway's own machine and network.
Result<CalendarContents> read_calendar_source(Runtime& runtime, const std::string& person_id,
                                              const std::string& source);

/// Remembers for a few messages which calendars this one names, and tells the agent how to add them. The message has
/// to come from the user, and not from the agent's own call of a tool.
void note_calendars_named(PersonContext& person, const Text& message);
/// The source that the agent asks for, or the only one if it names none, provided that the user has just named it.
Result<std::string> source_named_by_user(const PersonContext& person, const std::string& asked);

}  // namespace kith::followup
