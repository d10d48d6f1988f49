#pragma once

#include <optional>

#include "core/features/style/style_files.h"

// Where samples may come from.
namespace kith::style {

/// A channel whose sent messages the agent can fetch with a tool of its own.
struct Source {
  std::string channel;
  std::string how;
  /// Nothing if neither the capability map nor a list of the agent's tools tells.
  std::optional<bool> ready;
};

/// Every known source. The tenant's capability map says which are ready, or else the names of the agent's tools do.
std::vector<Source> sources(const StyleFiles& files, const std::optional<Strings>& tools);

/// The folders from which a model may have files read: the person's `style-inbox`, and for the owner the host's
/// attachments.
std::vector<Path> open_folders(const Folders& agent, std::string_view person_id);
/// The real path, if it lies in one of the folders. A relative one is taken from the first.
Result<Path> confine(const Path& path, const std::vector<Path>& folders);

}  // namespace kith::style
