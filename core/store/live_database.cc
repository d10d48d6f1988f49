#include "core/store/live_database.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/store/schema.h"
#include "core/store/snapshots.h"

namespace kith::store {
namespace {

/// SQLite's smallest page size. SQLite treats some shorter files as new databases and deletes their logs.
constexpr off_t kSmallestDatabase = 512;

/// The inode of a database that has to exist.
ino_t inode_of(const Path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) {
    const int cause = errno;
    if (cause == ENOENT) throw Damaged(file, "is missing");
    throw Failure(Code::storage, "cannot open " + file.string() + ": " + std::generic_category().message(cause));
  }
  if (S_ISREG(status.st_mode) && status.st_size < kSmallestDatabase) throw Damaged(file, "has been emptied");
  return status.st_ino;
}

std::string why_unwritable(const Path& file) {
  for (const Path& path : {file, file.parent_path()}) {
    if (::access(path.c_str(), W_OK) == 0) continue;
    const int cause = errno;
    if (cause == ENOENT) return {};
    return "cannot write " + path.string() + ": it is read-only (" + std::generic_category().message(cause) + ")";
  }
  return {};
}

}  // namespace

LiveDatabase::LiveDatabase(Path data)
    : data_(std::move(data)), file_(database_file(data_)), unwritable_(why_unwritable(file_)) {
  if (unwritable_.empty()) {
    open();
    return;
  }
  inode_ = inode_of(file_);
  db_ = std::make_unique<Database>(file_, migrations(), Database::Keeping::durable, Database::Opening::copy);
}

void LiveDatabase::open() {
  std::error_code unreachable;
  const bool existed = std::filesystem::exists(snapshot_folder(data_), unreachable);
  // Taken before the file is opened, so that a replacement in between shows as one more change.
  const ino_t before = existed ? inode_of(file_) : 0;
  db_ = std::make_unique<Database>(file_, migrations(), Database::Keeping::durable,
                                   existed ? Database::Opening::existing : Database::Opening::create);
  inode_ = existed ? before : inode_of(file_);
  unwritable_.clear();
  make_folder(snapshot_folder(data_));
}

Database& LiveDatabase::get() {
  if (unwritable_.empty() ? inode_of(file_) != inode_ : why_unwritable(file_).empty()) open();
  return *db_;
}

}  // namespace kith::store
