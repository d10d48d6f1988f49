#pragma once

#include "core/runtime/calls.h"

namespace kith::importer {

struct ImportArguments {
  /// The folder to import. Without it, the usual places of an installation are searched.
  std::optional<std::string> path;
  std::string continuity_folder;
  /// False gives a preview, which is the import itself in a transaction that is rolled back.
  bool apply = false;
  bool remove_jobs = false;
};
KITH_JSON(ImportArguments, path, continuity_folder, apply, remove_jobs)

/// The tool `kith_import`.
Result<Json> import_tool(const ToolCall& call, const ImportArguments& args);

/// A job in the host's scheduler.
struct ScheduledJob {
  std::string id, name;
};
KITH_JSON(ScheduledJob, id, name)

struct OldJobsArguments {
  std::optional<std::vector<ScheduledJob>> jobs;
};
KITH_JSON(OldJobsArguments, jobs)

/// The tool `old_jobs`. It tells the host whether the user wants ClawMate's jobs removed, and which of `jobs` they are.
Result<Json> old_jobs_tool(const ToolCall& call, const OldJobsArguments& args);

}  // namespace kith::importer
