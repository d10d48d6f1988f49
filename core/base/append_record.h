#pragma once

#include "core/base/files.h"

// A large file is appended to in place, where a kill can cut the write short. So the bytes are first recorded beside
// it, and whoever finds that record finishes the append.
namespace kith {

/// The smallest page size of any system. The kernel copies a write page by page, so a kill or a power cut can split a
/// write only at a page boundary.
inline constexpr size_t kPageBytes = 4096;

/// Records an append to the end of `file` for as long as it lives. The caller holds the lock of the file's folder.
class AppendRecord {
 public:
  AppendRecord(const Path& file, std::string_view content);
  AppendRecord(const AppendRecord&) = delete;
  AppendRecord& operator=(const AppendRecord&) = delete;
  ~AppendRecord();

 private:
  Path path_;
};

/// Finishes the append that a killed process left half done in this folder, if there is one. It removes no byte of
/// the file, so it is safe whatever the user has done to the file since.
void finish_interrupted_append(const Path& folder);

}  // namespace kith
