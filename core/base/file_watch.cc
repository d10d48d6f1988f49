#include "core/base/file_watch.h"

#include <utility>

namespace kith {
namespace {

thread_local FileWatch* current_watch = nullptr;

}  // namespace

FileWatch::FileWatch() : outer_(std::exchange(current_watch, this)) {}

FileWatch::~FileWatch() { current_watch = outer_; }

void FileWatch::note_use(const Path& path) {
  if (current_watch && !current_watch->first_used_) current_watch->first_used_ = path;
}

}  // namespace kith
