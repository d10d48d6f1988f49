#include "core/base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <tuple>

#include "core/base/append_record.h"
#include "core/base/attempt.h"
#include "core/base/file_watch.h"
#include "core/base/folder_lock.h"

namespace kith {
namespace {

/// A larger file is appended to in place, because copying it would make writes slower as it grows.
constexpr size_t kLargestCopiedFile = size_t{1} << 20;

Failure file_failure(const std::string& doing, const Path& path, int cause = errno) {
  return {Code::storage, "cannot " + doing + " " + path.string() + ": " + std::generic_category().message(cause)};
}

Failure too_large_file(const Path& path, size_t limit) {
  const bool in_mebibytes = limit >= size_t{1} << 20;
  return {Code::too_large, path.string() + " is larger than " + std::to_string(limit >> (in_mebibytes ? 20 : 10)) +
                               (in_mebibytes ? " MiB" : " KiB")};
}

/// Nothing if there is no such file. A pipe or a device is refused, since it could block or never end.
std::optional<struct stat> status_of_file(const Path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) return std::nullopt;
    throw file_failure("open", path);
  }
  if (!S_ISREG(status.st_mode))
    throw Failure(Code::storage,
                  path.string() + (S_ISDIR(status.st_mode) ? " is a folder" : " is not an ordinary file"));
  return status;
}

bool sync_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
  // On macOS, fsync does not flush the drive's cache. F_FULLFSYNC does, but not every file system supports it.
  if (::fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
  return ::fsync(descriptor) == 0;
}

bool write_durably(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content.remove_prefix(static_cast<size_t>(written));
  }
  return sync_to_disk(descriptor);
}

void sync_folder(const Path& folder) {
  if (!sync_to_disk(Descriptor(folder, O_RDONLY | O_DIRECTORY).get())) throw file_failure("sync", folder);
}

/// Where the bytes of a file are, or will be, once links are followed.
Path real_file(const Path& path) {
  make_folder(path.parent_path());
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
}

}  // namespace

Descriptor::Descriptor(const Path& path, int flags)
    : descriptor_(::open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0600)) {
  FileWatch::note_use(path);
  if (descriptor_ < 0) throw file_failure("open", path);
}

Descriptor::~Descriptor() { ::close(descriptor_); }

std::optional<std::string> read_file(const Path& path, size_t limit) {
  FileWatch::note_use(path);
  const auto status = status_of_file(path);
  if (!status) return std::nullopt;
  if (static_cast<size_t>(status->st_size) > limit) throw too_large_file(path, limit);
  // On a disk that cannot be written, the file is read as it is.
  if (static_cast<size_t>(status->st_size) > kLargestCopiedFile)
    std::ignore = attempt([&] { finish_interrupted_append(std::filesystem::canonical(path).parent_path()); });
  const Descriptor file(path, O_RDONLY);
  std::string content;
  content.reserve(static_cast<size_t>(status->st_size));
  std::array<char, 65536> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled by read
  while (content.size() <= limit) {
    const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
    if (count == 0) return content;
    if (count < 0 && errno != EINTR) throw file_failure("read", path);
    if (count > 0) content.append(buffer.data(), static_cast<size_t>(count));
  }
  throw too_large_file(path, limit);
}

void make_folder(const Path& path) {
  FileWatch::note_use(path);
  std::error_code ignored;
  if (path.empty() || std::filesystem::is_directory(path, ignored)) return;
  make_folder(path.parent_path());
  if (::mkdir(path.c_str(), 0700) == 0) return sync_folder(path / "..");
  if (errno != EEXIST) throw file_failure("create", path);
}

void replace_file(const Path& path, std::string_view content) {
  FileWatch::note_use(path);
  const Path target = real_file(path);
  const FolderLock lock(target.parent_path());
  const auto status = status_of_file(target);
  if (::access(target.parent_path().c_str(), W_OK) != 0) throw file_failure("write", target);
  const Path draft = target.parent_path() / kDraftName;
  ::unlink(draft.c_str());
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
  if (status) {
    ::fchmod(file.get(), status->st_mode & 0777);
    // The file keeps its owner, so that a command run as root does not take it away from the Gateway. For other users
    // the call may fail, which does no harm.
    std::ignore = ::fchown(file.get(), status->st_uid, status->st_gid);
  }
  if (!write_durably(file.get(), content) || ::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    throw file_failure("write", target, cause);
  }
  sync_folder(target.parent_path());
}

void move_file(const Path& from, const Path& to) {
  if (!sync_to_disk(Descriptor(from, O_RDONLY).get()) || ::rename(from.c_str(), to.c_str()) != 0)
    throw file_failure("write", to);
  sync_folder(to.parent_path());
}

void append_file(const Path& path, std::string_view content) {
  FileWatch::note_use(path);
  const Path target = real_file(path);
  const FolderLock lock(target.parent_path());
  finish_interrupted_append(target.parent_path());
  const auto status = status_of_file(target);
  const size_t before = status ? static_cast<size_t>(status->st_size) : 0;
  if (before + content.size() > kMaxFileBytes) throw too_large_file(path, kMaxFileBytes);
  if (status && ::access(target.c_str(), W_OK) != 0) throw file_failure("append to", path);
  // A write that crosses a page boundary could be left half done. A small file is replaced instead, which costs one
  // copy for each page of growth and leaves nothing to repair.
  const bool crosses_page = before % kPageBytes + content.size() > kPageBytes;
  if (!status || (crosses_page && before <= kLargestCopiedFile))
    return replace_file(target, read_file(target).value_or("").append(content));
  std::optional<AppendRecord> record;
  if (crosses_page) record.emplace(target, content);
  const Descriptor file(target, O_WRONLY | O_APPEND);
  if (!write_durably(file.get(), content)) {
    const int cause = errno;
    throw file_failure(::ftruncate(file.get(), status->st_size) == 0 ? "append to" : "restore", path, cause);
  }
}

}  // namespace kith
