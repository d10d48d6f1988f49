#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/base/schema.h"
#include "core/engine/engine.h"

namespace kith {

/// One call of a tool, whose arguments have passed its schema.
struct Call {
  Engine& engine;
  const Caller& caller;
  const Json& args;

  /// Runs `work` for the caller in one transaction, which an error undoes.
  Result<Json> visit(const std::function<Result<Json>(Visit&)>& work) const;
  std::string text(const char* key) const { return args.value(key, std::string()); }
};

/// A file of `manifest/tools/`, with the function that does its work.
struct Tool {
  std::string name;
  Role least_role;
  /// A host calls it on every turn, so for a group or a stranger it gives an empty result instead of an error.
  bool for_anyone;
  /// Nothing for a tool that checks its own arguments.
  std::optional<Schema> schema;
  ToolFunction run;

  Result<> check(const Json& args) const;
};

const Tool* find_tool(std::string_view name);

// turn_tools.cc
Result<Json> identify_tool(const Call& call);
Result<Json> intercept_tool(const Call& call);
Result<Json> context_tool(const Call& call);
Result<Json> session_start_tool(const Call& call);
Result<Json> agent_replied_tool(const Call& call);
// followup_tools.cc
Result<Json> track_tool(const Call& call);
Result<Json> candidates_tool(const Call& call);
Result<Json> setup_tool(const Call& call);
Result<Json> status_tool(const Call& call);
// outreach_tools.cc
Result<Json> due_tool(const Call& call);
Result<Json> render_tool(const Call& call);
Result<Json> complete_tool(const Call& call);
Result<Json> guard_tool(const Call& call);
// reconciler.cc
Result<Json> reconcile_tool(const Call& call);
// withdrawal.cc
Result<Json> withdraw_jobs_tool(const Call& call);
// commands.cc
Result<Json> command_tool(const Call& call);
// personal_data.cc
Result<Json> data_tool(const Call& call);
// doctor.cc
Result<Json> doctor_tool(const Call& call);
Result<Json> host_report_tool(const Call& call);

}  // namespace kith
