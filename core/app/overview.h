#pragma once

#include "core/runtime/calls.h"

// The sections of `kith_overview` that belong to no one feature.
namespace kith {

// overview_outreach.cc: the messages that are planned, sent or held.
Json today_section(Transaction& tx);
Json messages_section(Transaction& tx);

// overview_activity.cc: what was understood lately, what is in force, and the model's use.
Json activity_section(Transaction& tx, const PageQuery& query);
/// `/care gentle off` ends the hard spells.
CommandReply gentle_command(Transaction& tx, std::string_view words);

// overview_settings.cc: settings as the page shows them and as people type them.
Json settings_section(Transaction& tx);
/// Turns `KEY WORDS`, such as `timezone Tokyo`, into what `/care set` takes. An error is in the person's language.
Result<std::string> read_typed_setting(const PersonContext& person, std::string_view words);

}  // namespace kith
