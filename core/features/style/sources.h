#pragma once

#include <optional>

#include "core/features/style/shelf.h"

// Where samples may come from.
namespace kith::style {

/// A channel whose sent messages the agent can fetch with a tool of its own.
struct Source {
  std::string channel;
  std::string how;
  /// Nothing if neither the capability map nor a list of the agent's tools tells.
  std::optional<bool> ready;
};

/// By the tenant's capability map, or else by the names of the agent's tools.
std::vector<Source> sources(const Shelf& shelf, const std::optional<Strings>& tools);

/// The folders from which a model may have files read: the person's `style-inbox`, and for the owner the host's
/// attachments.
std::vector<Path> open_folders(const PersonContext& person);
/// The real path, if it lies in one of the folders. A relative one is taken from the first.
Result<Path> confine(const Path& path, const std::vector<Path>& folders);

}  // namespace kith::style
