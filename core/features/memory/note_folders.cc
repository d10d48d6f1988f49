#include "core/features/memory/note_folders.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>

namespace kith::memory {
namespace {

/// The system allows each user only a few watches, and fewer files than this are quickly looked at.
constexpr size_t kFilesWorthAWatch = 16;

std::string stamp_from(const struct stat& status) {
#ifdef __APPLE__
  const timespec& changed_at = status.st_ctimespec;
#else
  const timespec& changed_at = status.st_ctim;
#endif
  return std::to_string(status.st_ino) + " " + std::to_string(status.st_size) + " " +
         std::to_string(changed_at.tv_sec) + "." + std::to_string(changed_at.tv_nsec);
}

[[noreturn]] void throw_unlisted(const Path& folder, int cause = errno) {
  throw Failure(Code::storage, "cannot read " + folder.string() + ": " + std::generic_category().message(cause));
}

std::pair<uint64_t, uint64_t> identity_of(const Path& folder) {
  struct stat status {};
  if (::stat(folder.c_str(), &status) != 0 && errno != ENOENT && errno != ENOTDIR) throw_unlisted(folder);
  if (!S_ISDIR(status.st_mode)) return {};
  return {status.st_dev, status.st_ino};
}

}  // namespace

std::string stamp_of(const Path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? stamp_from(status) : "";
}

NoteFolders::NoteFolders(const Path& workspace) {
  for (const auto name : {kNoteFolders[0], kNoteFolders[1], kNoteFolders[2], kRetiredFolder})
    folders_.push_back({std::string(name), workspace / name});
}

void NoteFolders::look_through(Folder& folder) {
  // The watch comes first, so that a change made meanwhile is reported.
  auto watched = listing_->files.size() >= kFilesWorthAWatch ? watch_.add(folder.path) : std::nullopt;
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.path.c_str()), ::closedir);
  if (!stream && errno != ENOENT) throw_unlisted(folder.path);
  std::vector<ListedFile> files;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream
  while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr) {
    struct stat status {};
    const auto look = [&](int flags) { return ::fstatat(::dirfd(stream.get()), entry->d_name, &status, flags) == 0; };
    if (!is_markdown_name(entry->d_name) || !look(AT_SYMLINK_NOFOLLOW)) continue;
    // A linked file can be changed through another folder.
    if (S_ISLNK(status.st_mode) || status.st_nlink > 1) watched.reset();
    if ((S_ISLNK(status.st_mode) && !look(0)) || !S_ISREG(status.st_mode)) continue;
    std::string file = folder.name + "/" + entry->d_name;
    if (folder.name == kRetiredFolder && !is_recalled_file(file)) continue;
    const Section section = section_of(file);
    files.push_back({std::move(file), stamp_from(status), section, static_cast<uintmax_t>(status.st_size)});
  }
  std::sort(files.begin(), files.end(), [](const ListedFile& a, const ListedFile& b) { return a.file < b.file; });
  folder.files = std::move(files);
  folder.watched = watched;
}

std::shared_ptr<const NoteListing> NoteFolders::list() {
  const std::lock_guard lock(mutex_);
  const auto changed = watch_.take_changed();
  for (Folder& folder : folders_) {
    if (folder.watched && changed.contains(*folder.watched)) folder.watched.reset();
  }
  for (Folder& folder : folders_) {
    const auto identity = identity_of(folder.path);
    const bool missing = identity == decltype(identity)();
    if (std::exchange(folder.identity, identity) == identity && (folder.watched || missing)) continue;
    outdated_ = true;
    folder.watched.reset();
    folder.files.clear();
    if (!missing) look_through(folder);
  }
  if (!std::exchange(outdated_, false)) return listing_;
  NoteListing listing;
  for (const Folder& folder : folders_)
    listing.files.insert(listing.files.end(), folder.files.begin(), folder.files.end());
  for (const ListedFile& each : listing.files) listing.fingerprint += hash_of(each.stamp, hash_of(each.file));
  return listing_ = std::make_shared<NoteListing>(std::move(listing));
}

}  // namespace kith::memory
