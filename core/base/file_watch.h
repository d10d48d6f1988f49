#pragma once

#include <optional>
#include <string>

#include "core/base/files.h"

namespace kith {

/// While it exists, this records any use of a file by its own thread. The runtime keeps one for the length of each
/// transaction, so that file work under the engine's lock shows in the log and fails the tests.
class FileWatch {
 public:
  FileWatch();
  FileWatch(const FileWatch&) = delete;
  FileWatch& operator=(const FileWatch&) = delete;
  ~FileWatch();

  /// The functions of `files.h` call this.
  static void note_use(const Path& path);
  const std::optional<Path>& first_used() const { return first_used_; }

 private:
  FileWatch* outer_;
  std::optional<Path> first_used_;
};

}  // namespace kith
