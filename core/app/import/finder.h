#pragma once

#include <vector>

#include "core/app/import/history.h"

namespace kith::importer {

struct OldFolder {
  System system;
  Path path;
};

/// Where the two systems keep their files in this installation, the one that the host would use first.
/// `continuity_folder` is where the user has told Continuity to keep its own, if anywhere.
std::vector<OldFolder> find_installed(const Path& home, const Path& workspace, const Path& continuity_folder);
/// The folder of an old file, or the old folders at and below a folder. An error says why there is none.
Result<std::vector<OldFolder>> find_at(const Path& path);

/// Reads the first folder of each system that has something to give, and reports any other.
std::vector<History> read_folders(const std::vector<OldFolder>& folders, const Zone& zone, Instant now);

}  // namespace kith::importer
