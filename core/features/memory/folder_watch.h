#pragma once

#include <optional>
#include <set>

#include "core/base/files.h"

namespace kith::memory {

/// Has the system report changes to the files of some folders, so that nobody has to look at each file. Only Linux
/// reports a change before the call that made it returns, so elsewhere no folder can be watched.
class FolderWatch {
 public:
  using Id = int;

  FolderWatch() = default;
  FolderWatch(const FolderWatch&) = delete;
  FolderWatch& operator=(const FolderWatch&) = delete;
  ~FolderWatch();

  /// Nothing if changes there could go unreported, as on a network's disk. A folder keeps its id when added again.
  std::optional<Id> add(const Path& folder);
  /// The folders that have changed since this was last asked.
  std::set<Id> take_changed();

 private:
  int descriptor_ = -1;
  std::set<Id> added_;
};

}  // namespace kith::memory
