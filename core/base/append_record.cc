#include "core/base/append_record.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <tuple>

#include "core/base/folder_lock.h"

namespace kith {
namespace {

constexpr std::string_view kAppendRecordName = ".kith-append";
/// So many bytes from before the append are recorded, to find its place again in a file that has been edited.
constexpr size_t kLandmarkBytes = 128;
/// If so many bytes after a page boundary are the append's own, it was not cut there.
constexpr size_t kTellingBytes = 16;

/// Reading a large file looks for a record, and finishing an append reads that file.
thread_local bool finishing_append = false;

/// It is stored as the file's name, a null byte, the offset, a null byte, the landmark and the content.
struct RecordedAppend {
  std::string_view file;
  size_t offset = 0;
  std::string_view landmark, content;
};

std::optional<RecordedAppend> parse_append_record(std::string_view bytes) {
  RecordedAppend append{.file = bytes.substr(0, bytes.find('\0'))};
  if (append.file.size() == bytes.size() || append.file.find('/') != std::string_view::npos) return std::nullopt;
  bytes.remove_prefix(append.file.size() + 1);
  const char* end = std::from_chars(bytes.data(), bytes.data() + bytes.size(), append.offset).ptr;
  bytes.remove_prefix(static_cast<size_t>(end - bytes.data()));
  if (append.offset < kLandmarkBytes || !bytes.starts_with('\0') || bytes.size() <= kLandmarkBytes) return std::nullopt;
  append.landmark = bytes.substr(1, kLandmarkBytes);
  append.content = bytes.substr(1 + kLandmarkBytes);
  return append;
}

/// Where the append begins in the file as it is now. Nothing if an edit has left that in doubt.
std::optional<size_t> place_of_append(const RecordedAppend& append, std::string_view text) {
  if (append.offset <= text.size() && text.substr(0, append.offset).ends_with(append.landmark)) return append.offset;
  const size_t moved = text.find(append.landmark);
  if (moved == std::string_view::npos || moved != text.rfind(append.landmark)) return std::nullopt;
  return moved + kLandmarkBytes;
}

/// Puts the missing part of the append into the text. Returns false if it was not begun, was finished, or is no
/// longer as the kill left it.
bool complete_append(const RecordedAppend& append, std::string& text) {
  const auto place = place_of_append(append, text);
  if (!place) return false;
  const std::string_view content = append.content;
  const std::string_view found = std::string_view(text).substr(*place);
  const auto same = static_cast<size_t>(
      std::mismatch(content.begin(), content.end(), found.begin(), found.end()).first - content.begin());
  const size_t past_boundary = (append.offset + same) % kPageBytes;
  if (same == content.size() || same <= past_boundary || past_boundary >= kTellingBytes) return false;
  const size_t written = same - past_boundary;
  text.insert(*place + written, content.substr(written));
  return true;
}

void finish_recorded_append(const Path& folder) {
  const FolderLock lock(folder);
  const std::string record = read_file(folder / kAppendRecordName).value_or("");
  const auto append = parse_append_record(record);
  std::error_code gone;
  if (append && std::filesystem::is_regular_file(folder / append->file, gone)) {
    std::string text = read_file(folder / append->file).value_or("");
    if (complete_append(*append, text)) replace_file(folder / append->file, text);
  }
  ::unlink((folder / kAppendRecordName).c_str());
}

}  // namespace

AppendRecord::AppendRecord(const Path& file, std::string_view content) : path_(file.parent_path() / kAppendRecordName) {
  const Descriptor opened(file, O_RDONLY);
  struct stat status {};
  std::string landmark(kLandmarkBytes, '\0');
  const auto length = static_cast<off_t>(kLandmarkBytes);
  if (::fstat(opened.get(), &status) != 0 ||
      ::pread(opened.get(), landmark.data(), kLandmarkBytes, status.st_size - length) != length)
    throw Failure(Code::storage, "cannot read the end of " + file.string());
  replace_file(path_, (file.filename().string() + '\0' + std::to_string(status.st_size) + '\0' + landmark) += content);
  // The file's owner has to be able to read what a command that ran as root has left.
  std::ignore = ::chown(path_.c_str(), status.st_uid, status.st_gid);
}

AppendRecord::~AppendRecord() { ::unlink(path_.c_str()); }

void finish_interrupted_append(const Path& folder) {
  if (finishing_append || ::access((folder / kAppendRecordName).c_str(), F_OK) != 0) return;
  finishing_append = true;
  try {
    finish_recorded_append(folder);
  } catch (...) {
    finishing_append = false;
    throw;
  }
  finishing_append = false;
}

}  // namespace kith
