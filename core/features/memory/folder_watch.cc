#include "core/features/memory/folder_watch.h"

#include <unistd.h>

#ifdef __linux__
#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#endif

#include <array>
#include <cerrno>
#include <cstring>

#include "core/base/strings.h"

namespace kith::memory {

FolderWatch::~FolderWatch() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

#ifdef __linux__

std::optional<FolderWatch::Id> FolderWatch::add(const Path& folder) {
  constexpr std::array<uint32_t, 5> kLocalSystems{EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, TMPFS_MAGIC,
                                                  OVERLAYFS_SUPER_MAGIC};
  constexpr uint32_t kChanges =
      IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;
  struct statfs system {};
  if (::statfs(folder.c_str(), &system) != 0 || !has(kLocalSystems, static_cast<uint32_t>(system.f_type)))
    return std::nullopt;
  if (descriptor_ < 0) descriptor_ = ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  const Id id = descriptor_ < 0 ? -1 : ::inotify_add_watch(descriptor_, folder.c_str(), kChanges);
  if (id < 0) return std::nullopt;
  added_.insert(id);
  return id;
}

std::set<FolderWatch::Id> FolderWatch::take_changed() {
  std::set<Id> changed;
  std::array<char, 4096> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled by read
  while (descriptor_ >= 0) {
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count < 0 && errno == EAGAIN) break;
    if (count <= 0) return added_;
    for (size_t at = 0; at < static_cast<size_t>(count);) {
      inotify_event event{};
      std::memcpy(&event, &buffer.at(at), sizeof event);
      at += sizeof event + event.len;
      changed.insert(event.wd);
      if ((event.mask & IN_Q_OVERFLOW) != 0) changed = added_;
    }
  }
  return changed;
}

#else

std::optional<FolderWatch::Id> FolderWatch::add(const Path& /*folder*/) { return std::nullopt; }
std::set<FolderWatch::Id> FolderWatch::take_changed() { return added_; }

#endif

}  // namespace kith::memory
