#include "core/base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace kith {
namespace {

Failure file_failure(const std::string& doing, const Path& path, int cause = errno) {
  return {Code::storage, "cannot " + doing + " " + path.string() + ": " + std::generic_category().message(cause)};
}

bool write_durably(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content.remove_prefix(static_cast<size_t>(written));
  }
  return ::fsync(descriptor) == 0;
}

void sync_folder(const Path& folder) {
  if (::fsync(Descriptor(folder, O_RDONLY | O_DIRECTORY).get()) != 0) throw file_failure("sync", folder);
}

}  // namespace

Descriptor::Descriptor(const Path& path, int flags) : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0600)) {
  if (descriptor_ < 0) throw file_failure("open", path);
}

Descriptor::~Descriptor() { ::close(descriptor_); }

std::optional<std::string> read_file(const Path& path, size_t limit) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 && errno == ENOENT) return std::nullopt;
  const Descriptor file(path, O_RDONLY);
  std::string content;
  std::array<char, 65536> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled by read
  while (static_cast<size_t>(status.st_size) <= limit && content.size() <= limit) {
    const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
    if (count == 0) return content;
    if (count < 0 && errno != EINTR) throw file_failure("read", path);
    if (count > 0) content.append(buffer.data(), static_cast<size_t>(count));
  }
  throw Failure(Code::too_large, path.string() + " is larger than " + std::to_string(limit >> 10) + " KiB");
}

void make_folder(const Path& path) {
  std::error_code ignored;
  if (path.empty() || std::filesystem::is_directory(path, ignored)) return;
  make_folder(path.parent_path());
  if (::mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) throw file_failure("create", path);
}

void replace_file(const Path& path, std::string_view content) {
  make_folder(path.parent_path());
  const Path target = std::filesystem::weakly_canonical(path);
  const Path draft =
      target.parent_path() / ("." + target.filename().string() + "." + std::to_string(::gettid()) + ".tmp");
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
  struct stat status {};
  if (::stat(target.c_str(), &status) == 0) ::fchmod(file.get(), status.st_mode & 0777);
  if (!write_durably(file.get(), content) || ::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    throw file_failure("write", target, cause);
  }
  sync_folder(target.parent_path());
}

void append_file(const Path& path, std::string_view content) {
  make_folder(path.parent_path());
  const Descriptor file(path, O_WRONLY | O_CREAT | O_APPEND);
  const off_t before = ::lseek(file.get(), 0, SEEK_END);
  if (!write_durably(file.get(), content)) {
    const int cause = errno;
    throw file_failure(::ftruncate(file.get(), before) == 0 ? "append to" : "restore", path, cause);
  }
  if (before == 0) sync_folder(path.parent_path());
}

}  // namespace kith
