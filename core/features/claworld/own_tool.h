#pragma once

#include "core/features/claworld/event.h"
#include "core/features/claworld/service.h"
#include "core/runtime/runtime.h"

namespace kith::claworld {

enum class OwnAction { status, read, write, journal, pause_reports, resume_reports, close_report };
constexpr auto names_of(OwnAction /*unused*/) {
  return names("status", "read", "write", "journal", "pause_reports", "resume_reports", "close_report");
}

/// The arguments of `kith_claworld`.
struct OwnToolArguments {
  OwnAction action = OwnAction::status;
  std::string file, report_id;
  std::optional<std::string> text;
};
void from_json(const Json& in, OwnToolArguments& args);

/// The tool `kith_claworld`. `event` is that of the Management turn which calls it, or null if the owner does.
ToolResult run_own_tool(Runtime& runtime, const Account& account, const Event* event, const OwnToolArguments& args);

}  // namespace kith::claworld
