#pragma once

#include "core/features/memory/mirror.h"

namespace kith::memory {

/// Those of Kith's files and folders that other accounts can read.
std::vector<Path> exposed_paths(const Path& workspace, const Mirror* mirror);
/// The same for the host's folder of JSONL transcripts.
std::vector<Path> exposed_sessions(const Path& folder);
void make_private(const Path& path);

/// Makes Kith's files private, and redacts the mirror again.
void clean_own_files(JobRun& run, const Path& workspace, const Mirror* mirror, bool dry_run);
/// Redacts, and after `retention` deletes, the JSONL transcripts that older hosts left. It touches no database.
void clean_legacy_sessions(JobRun& run, const Path& folder, Days retention, bool dry_run);

}  // namespace kith::memory
