#include "core/features/memory/notebook.h"

#include <unordered_set>

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "core/base/folder_lock.h"
#include "core/base/text_files.h"
#include "core/features/memory/erasure.h"

namespace kith::memory {
namespace {

constexpr Minutes kLookAtFilesEvery{1};
/// How much edited Markdown a turn may stop to index.
constexpr uintmax_t kBytesInATurn = 256 << 10;

const timespec& changed_at(const struct stat& status) {
#ifdef __APPLE__
  return status.st_ctimespec;
#else
  return status.st_ctim;
#endif
}

/// Empty for a file that is not there.
std::string stamp_of(const Path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {};
  return std::to_string(status.st_ino) + " " + std::to_string(status.st_size) + " " +
         std::to_string(changed_at(status).tv_sec) + "." + std::to_string(changed_at(status).tv_nsec);
}

/// Changes with any note file. It runs before every recall, so it makes no paths and no strings.
uint64_t fingerprint_of(const Path& workspace) {
  uint64_t sum = 0;
  for (const auto name : kNoteFolders) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir((workspace / name).c_str()), ::closedir);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream
    while (const dirent* file = folder ? ::readdir(folder.get()) : nullptr) {
      struct stat status {};
      if (file->d_name[0] == '.' || ::fstatat(::dirfd(folder.get()), file->d_name, &status, 0) != 0) continue;
      const std::array<int64_t, 4> stamp{static_cast<int64_t>(status.st_ino), status.st_size, changed_at(status).tv_sec,
                                         changed_at(status).tv_nsec};
      sum += hash_of({reinterpret_cast<const char*>(stamp.data()), sizeof stamp}, hash_of(file->d_name));
    }
  }
  return sum;
}

size_t count_lines(std::string_view text) { return lines_of(text).size() - 1; }

/// Leaves out what is there already, from a run that ended between archiving it and removing it. `head` is what a
/// whole file held before its first entry.
void archive_blocks(const Path& path, const Strings& blocks, std::string_view head = {}) {
  if (blocks.empty() && head.empty()) return;
  const auto archive = read_file(path);
  const std::string_view held = archive ? std::string_view(*archive) : "";
  require_utf8(path, held);
  std::unordered_set<std::string_view> known;
  for (const Entry& entry : parse_note_file(held, path).entries)
    known.insert(trim(held.substr(entry.begin, entry.end - entry.begin)));
  std::string added(contains(held, head) ? "" : head);
  for (const auto& block : blocks) {
    if (!known.contains(trim(block))) added += block;
  }
  if (!added.empty()) append_file(path, (archive ? "\n" : "") + added);
}

}  // namespace

void Notebook::with_index(const std::function<void(Index&)>& work) {
  try {
    work(index_ ? *index_ : index_.emplace(index_file_));
  } catch (const store::Damaged& /*damage*/) {
    index_.reset();
    fingerprint_.reset();
    for (const char* suffix : {"", "-wal", "-shm"}) std::filesystem::remove(index_file_.string() + suffix);
    work(index_.emplace(index_file_));
  }
}

void Notebook::reread(Index& index, const std::string& file) {
  // The stamp comes first: an edit between the two then shows as one more change.
  const std::string stamp = stamp_of(workspace_ / file);
  if (stamp.empty()) return index.drop(file);
  FileState state{stamp};
  NoteFile page;
  try {
    const std::string content = read_file(workspace_ / file).value_or("");
    page = parse_note_file(content, file);
    state = {stamp, count_lines(content), contains(content, "\r\n")};
  } catch (const Failure& failure) {
    page.problems.push_back({file, 1, failure.what()});
  }
  index.put_file(file, state, page);
}

bool Notebook::refresh(Index& index, uintmax_t most_bytes) {
  const uint64_t fingerprint = fingerprint_of(workspace_);
  if (fingerprint == fingerprint_) return true;
  auto known = index.stamps();
  Strings changed;
  uintmax_t bytes = 0;
  for (const auto& file : note_files(workspace_)) {
    const auto was = known.extract(file);
    if (was && was.mapped() == stamp_of(workspace_ / file)) continue;
    changed.push_back(file);
    bytes += std::filesystem::file_size(workspace_ / file);
  }
  for (const auto& gone : known) changed.push_back(gone.first);
  if (!changed.empty()) edited_ = true;
  if (bytes > most_bytes) return false;
  for (const auto& file : changed) {
    store::SqlTransaction transaction(index.db());
    reread(index, file);
    transaction.commit();
  }
  fingerprint_ = fingerprint;
  return true;
}

void Notebook::read_index(const std::function<void(Index&)>& read) {
  const std::lock_guard lock(mutex_);
  with_index([&](Index& index) {
    refresh(index, UINTMAX_MAX);
    read(index);
  });
}

void Notebook::try_read_index(Instant now, bool verify, const std::function<void(Index&)>& read) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  const bool look = verify || std::chrono::abs(now - looked_at_) >= kLookAtFilesEvery;
  if (look) looked_at_ = now;
  if (!index_ && (!look || note_files(workspace_).empty())) return;
  with_index([&](Index& index) {
    if (!look || refresh(index, kBytesInATurn)) read(index);
  });
}

void Notebook::add(const std::string& file, const std::vector<Entry>& entries) {
  const std::lock_guard lock(mutex_);
  const Path path = workspace_ / file;
  with_index([&](Index& index) {
    store::SqlTransaction transaction(index.db());
    if (index.state_of(file).stamp != stamp_of(path)) reread(index, file);
    FileState state = index.state_of(file);
    if (appended_stamps_[file] != state.stamp) require_utf8(path, read_file(path).value_or(""));
    std::string block;
    for (const Entry& entry : entries)
      block += (block.empty() && state.stamp.empty() ? "" : "\n") + write_entry(with_extent(entry));
    NoteFile page = parse_note_file(block, file);
    if (!page.problems.empty()) throw Failure(Code::invalid_argument, page.problems[0].cause);
    append_file(path, state.crlf ? replace_all(block, "\n", "\r\n") : block);
    appended_stamps_[file] = stamp_of(path);
    for (Entry& entry : page.entries) entry.line += state.lines;
    try {
      index.append(file, {stamp_of(path), state.lines + count_lines(block), state.crlf}, page.entries);
      transaction.commit();
    } catch (const Failure& /*failure*/) {
      // The note is safe, and an error would have it written twice. The index catches up when it is next used.
      fingerprint_.reset();
    }
  });
}

void Notebook::edit(const std::string& file, const FileEdits::OfFile& changes) {
  const Path path = workspace_ / file;
  const auto content = read_file(path);
  if (!content) return;
  const NoteFile page = parse_note_file(*content, file);
  const std::string_view all = *content;
  std::string kept;
  Strings archived;
  size_t done = 0;
  size_t left = page.problems.size();
  for (const Entry& entry : page.entries) {
    kept += all.substr(done, entry.begin - done);
    const auto bytes = all.substr(entry.begin, entry.end - entry.begin);
    const auto fields = changes.fields.find(entry.id);
    const bool goes = changes.archived.contains(entry.id);
    (goes ? archived.emplace_back() : kept) +=
        fields == changes.fields.end() ? std::string(bytes) : with_fields(bytes, fields->second);
    left += goes ? 0 : 1;
    done = entry.end;
  }
  kept += all.substr(done);
  // The archive is written first, so that a crash leaves a copy and never a gap.
  if (changes.archive_whole && left == 0) {
    archive_blocks(workspace_ / archive_for(file), archived, kept);
    std::filesystem::remove(path);
    return;
  }
  archive_blocks(workspace_ / archive_for(file), archived);
  if (kept != all) replace_file(path, kept);
}

void Notebook::apply(const FileEdits& changes) {
  for (const auto& added : changes.added) add(added.first, added.second);
  for (const auto& edited : changes.edited) {
    const std::lock_guard lock(mutex_);
    with_index([&](Index& index) {
      store::SqlTransaction transaction(index.db());
      edit(edited.first, edited.second);
      reread(index, edited.first);
      transaction.commit();
    });
  }
  // Last, since a pair that is in the log is never judged again.
  if (changes.log.empty()) return;
  require_utf8(workspace_ / kDriftLog, read_file(workspace_ / kDriftLog).value_or(""));
  append_file(workspace_ / kDriftLog, join(changes.log, "\n") + "\n");
}

Snapshot Notebook::snapshot() const {
  Snapshot all;
  for (const auto& file : note_files(workspace_)) {
    NoteFile page;
    try {
      page = parse_note_file(read_file(workspace_ / file).value_or(""), file);
    } catch (const Failure& failure) {
      if (failure.code() != Code::too_large) throw;
      page.problems.push_back({file, 1, failure.what()});
    }
    const Section section = section_of(file);
    for (Entry& entry : page.entries) all.notes.push_back({std::move(entry), file, section});
    all.problems.insert(all.problems.end(), page.problems.begin(), page.problems.end());
  }
  return all;
}

void Notebook::rebuild() {
  const std::lock_guard lock(mutex_);
  with_index([&](Index& index) {
    store::SqlTransaction transaction(index.db());
    fingerprint_.reset();
    index.clear();
    transaction.commit();
    index.db().scrub();
    refresh(index, UINTMAX_MAX);
  });
}

void Notebook::erase() {
  for (const auto& file : kept_files(workspace_)) {
    if (file == kAliasFile) continue;
    const Path path = workspace_ / file;
    const FolderLock lock(path.parent_path());
    const std::string bytes = read_file(path).value_or("");
    const std::string own = file == kDriftLog ? "" : without_entries(bytes);
    if (own == bytes) continue;
    // Removing a link would leave the notes where it points.
    if (own.empty() && !std::filesystem::is_symlink(path)) {
      std::filesystem::remove(path);
    } else {
      replace_file(path, own);
    }
  }
  if (std::filesystem::exists(index_file_)) rebuild();
}

JobLock::JobLock(const Path& workspace) {
  make_folder((workspace / kLockFile).parent_path());
  held_ = ::flock(file_.emplace(workspace / kLockFile, O_RDWR | O_CREAT).get(), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace kith::memory
