#pragma once

#include <memory>
#include <mutex>

#include "core/features/memory/folder_watch.h"
#include "core/features/memory/layout.h"

namespace kith::memory {

/// Changes whenever the file does. Empty for a file that is not there.
std::string stamp_of(const Path& path);

struct ListedFile {
  std::string file, stamp;
  Section section;
  uintmax_t bytes;
};

/// The files of `note_files`, in the same order, as they were at one moment.
struct NoteListing {
  std::vector<ListedFile> files;
  /// Changes whenever one of them does.
  uint64_t fingerprint = 0;
};

/// Lists a workspace's note files. A turn asks several times, and each day of use can add a file, so a folder is looked
/// through again only if it may have changed. Any thread may use it.
class NoteFolders {
 public:
  explicit NoteFolders(const Path& workspace);
  std::shared_ptr<const NoteListing> list();

 private:
  struct Folder {
    std::string name;
    Path path;
    /// Its device and inode, or zeros while it is missing.
    std::pair<uint64_t, uint64_t> identity;
    /// Set while any change since `files` were listed would be reported.
    std::optional<FolderWatch::Id> watched;
    std::vector<ListedFile> files;
  };

  void look_through(Folder& folder);

  std::mutex mutex_;
  FolderWatch watch_;
  std::vector<Folder> folders_;
  std::shared_ptr<const NoteListing> listing_ = std::make_shared<NoteListing>();
  /// Some folder's `files` are newer than `listing_`.
  bool outdated_ = false;
};

}  // namespace kith::memory
