#include "core/base/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <thread>

#include "core/base/append_record.h"
#include "core/base/time.h"

namespace kith {
namespace {

constexpr Seconds kWaitForFolder{10};

thread_local const FolderLock* innermost_lock = nullptr;

}  // namespace

FolderLock::FolderLock(const Path& folder) : outer_(innermost_lock) {
  make_folder(folder);
  const int descriptor = folder_.emplace(folder.empty() ? "." : folder, O_RDONLY | O_DIRECTORY).get();
  struct stat status {};
  ::fstat(descriptor, &status);
  identity_ = {status.st_dev, status.st_ino};
  for (const FolderLock* held = outer_; held; held = held->outer_) {
    if (held->identity_ != identity_) continue;
    folder_.reset();
    return;
  }
  // The lock is polled, because a blocking call would wait for ever if its holder had been suspended.
  const auto deadline = std::chrono::steady_clock::now() + kWaitForFolder;
  while (::flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    const int cause = errno;
    if (cause != EWOULDBLOCK)
      throw Failure(Code::storage, "cannot lock " + folder.string() + ": " + std::generic_category().message(cause));
    if (std::chrono::steady_clock::now() > deadline)
      throw Failure(Code::storage, "another process is still writing in " + folder.string() + "; try again");
    std::this_thread::sleep_for(1ms);
  }
  innermost_lock = this;
}

FolderLock::~FolderLock() {
  if (!folder_) return;
  // It is unlocked explicitly, because a child that the host has forked would keep the lock after the descriptor is
  // closed.
  ::flock(folder_->get(), LOCK_UN);
  innermost_lock = outer_;
}

void remove_drafts(const Path& folder, int depth) {
  namespace fs = std::filesystem;
  std::error_code unreachable;
  try {
    finish_interrupted_append(folder);
    if (fs::exists(folder / kDraftName, unreachable)) {
      const FolderLock lock(folder);
      fs::remove(folder / kDraftName, unreachable);
    }
  } catch (const Failure& /*in_use*/) {
    return;
  }
  if (depth == 0) return;
  for (fs::directory_iterator each(folder, unreachable), end; each != end; each.increment(unreachable)) {
    if (each->is_directory(unreachable)) remove_drafts(each->path(), depth - 1);
  }
}

}  // namespace kith
