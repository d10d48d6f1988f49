#pragma once

#include "core/features/claworld/actions.h"
#include "core/features/claworld/client.h"
#include "core/features/claworld/report.h"

namespace kith::claworld {

/// Stores the report for the owner's turns, and proposes its message to outreach.
void file_report(PersonContext& person, Report& report);
/// Files a notice from Kith itself, at most once a day for each wording.
void file_notice(PersonContext& person, const std::string& entry, bool outage);
/// Takes the report out of the owner's context, and holds back its message if that has not gone yet.
void close_report(PersonContext& person, Report& report);
/// Closes the reports that this action of the owner's answers.
void close_answered_reports(PersonContext& person, const Action& action, const Json& args);
/// The tool `claworld_report_to_human`.
ToolResult report_to_human(PersonContext& person, const Account& account, const Event& event, const Json& args);
/// Learns from outreach what became of the reports that were handed to the host.
void review_reports(PersonContext& person);
bool reports_paused(const PersonContext& person);
void pause_reports(PersonContext& person, bool paused);

}  // namespace kith::claworld
