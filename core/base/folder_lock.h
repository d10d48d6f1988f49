#pragma once

#include <sys/types.h>

#include <utility>

#include "core/base/files.h"

namespace kith {

/// Makes threads and processes take turns at the files of one folder. It creates no file, and ends with its process.
/// `replace_file` and `append_file` take it themselves, and a thread that holds it may take it again.
class FolderLock {
 public:
  /// Creates the folder if need be. Throws a `Failure` if another holds it for ten seconds.
  explicit FolderLock(const Path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::optional<Descriptor> folder_;
  /// The folder's device and inode, since several paths can lead to one folder.
  std::pair<dev_t, ino_t> identity_;
  /// The lock that this thread took before.
  const FolderLock* outer_;
};

/// The one name under which a file is written before it takes its place. Only the holder of the lock uses it.
inline constexpr std::string_view kDraftName = ".kith-draft";

/// Deletes the draft that a killed process left in the folder, and in folders up to `depth` below it, where it can.
void remove_drafts(const Path& folder, int depth);

}  // namespace kith
