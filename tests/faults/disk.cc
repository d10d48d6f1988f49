// The dynamic linker prefers a program's own functions to the C library's, for every library that it loads.
#include "tests/faults/disk.h"

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <utility>

namespace kith::test {
namespace {

constexpr off_t kDiskPage = 4096;

template <typename Function>
Function* from_libc(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

bool strikes(Disk::Trouble trouble) { return disk && disk->trouble == trouble && disk->left-- <= 0; }

std::string file_of(int descriptor) {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), unknown);
}

bool kills_at(int descriptor) {
  if (disk && disk->spares_databases && file_of(descriptor).find(".db") != std::string::npos) return false;
  return strikes(Disk::Trouble::kill);
}

void die_in(std::string_view call, std::string_view file) {
  call.copy(disk->call.data(), disk->call.size() - 1);
  file.copy(disk->file.data(), disk->file.size() - 1);
  ::kill(::getpid(), SIGKILL);
}

template <typename Call>
auto while_busy(Call call) {
  if (disk) disk->busy = true;
  const auto result = call();
  if (disk) disk->busy = false;
  return result;
}

/// `put` writes that many of the bytes.
template <typename Put>
ssize_t troubled_write(int descriptor, off_t offset, size_t size, Put put) {
  if (descriptor <= STDERR_FILENO) return put(size);
  if (disk && !disk->only_syncs && kills_at(descriptor)) {
    // As the kernel does, which looks for a fatal signal before each page.
    const auto to_page_end = static_cast<size_t>(kDiskPage - offset % kDiskPage);
    disk->torn = size > to_page_end;
    put(std::min(size, to_page_end));
    die_in("write", file_of(descriptor));
  }
  if (!strikes(Disk::Trouble::full)) return while_busy([&] { return put(size); });
  if (!std::exchange(disk->struck, true) && size > 1) return put(size / 2);
  errno = ENOSPC;
  return -1;
}

int troubled_sync(int descriptor, int (*sync)(int)) {
  if (kills_at(descriptor)) die_in("sync", file_of(descriptor));
  return while_busy([&] { return sync(descriptor); });
}

}  // namespace
}  // namespace kith::test

#pragma GCC visibility push(default)
extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t size) {
  static const auto real = kith::test::from_libc(write, "write");
  struct stat status {};
  ::fstat(descriptor, &status);
  // A sanitizer's pipe is no file.
  if (!S_ISREG(status.st_mode)) return real(descriptor, bytes, size);
  return kith::test::troubled_write(descriptor, status.st_size, size,
                                    [&](size_t part) { return real(descriptor, bytes, part); });
}

ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t offset) {
  static const auto real = kith::test::from_libc(pwrite64, "pwrite64");
  return kith::test::troubled_write(descriptor, offset, size,
                                    [&](size_t part) { return real(descriptor, bytes, part, offset); });
}

int fsync(int descriptor) { return kith::test::troubled_sync(descriptor, kith::test::from_libc(fsync, "fsync")); }

int fdatasync(int descriptor) {
  return kith::test::troubled_sync(descriptor, kith::test::from_libc(fdatasync, "fdatasync"));
}

int rename(const char* from, const char* to) noexcept {
  if (kith::test::strikes(kith::test::Disk::Trouble::kill)) kith::test::die_in("rename", to);
  return kith::test::while_busy([&] { return kith::test::from_libc(rename, "rename")(from, to); });
}
}
#pragma GCC visibility pop
