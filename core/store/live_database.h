#pragma once

#include <sys/types.h>

#include <memory>

#include "core/store/database.h"

namespace kith::store {

/// An agent's database as it is on disk now, although another process may empty, remove or replace the file. For one
/// thread at a time.
class LiveDatabase {
 public:
  /// Throws `Damaged` for a database that is damaged, emptied or missing. One that cannot be written is read into
  /// memory.
  explicit LiveDatabase(Path data);

  /// Opens the file again if it has been replaced, or has become writable. Not inside a transaction.
  Database& get();
  /// Why the file cannot be written, while `get` gives a copy of it in memory. Otherwise empty.
  const std::string& unwritable() const { return unwritable_; }

 private:
  void open();

  Path data_, file_;
  std::unique_ptr<Database> db_;
  ino_t inode_ = 0;
  std::string unwritable_;
};

}  // namespace kith::store
