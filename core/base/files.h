#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace kith {

using Path = std::filesystem::path;

inline constexpr size_t kMaxFileBytes = size_t{256} << 20;

// These throw a `Failure` that names the file and the cause.

/// The file's bytes, or nothing if it does not exist. Only an ordinary file is read.
std::optional<std::string> read_file(const Path& path, size_t limit = kMaxFileBytes);
/// Creates the folder and any missing parents, readable by the user alone.
void make_folder(const Path& path);
/// Replaces the file atomically and durably. An existing file keeps its mode, and a link stays a link.
void replace_file(const Path& path, std::string_view content);
/// Renames a finished file, atomically and durably.
void move_file(const Path& from, const Path& to);
/// Appends durably, and either wholly or not at all, even if the process is killed.
void append_file(const Path& path, std::string_view content);

/// An open file descriptor, closed with its owner.
class Descriptor {
 public:
  Descriptor(const Path& path, int flags);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();
  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace kith
