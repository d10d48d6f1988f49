#include "core/features/memory/notebook.h"

#include <unordered_set>

#include <fcntl.h>
#include <sys/file.h>

#include "core/base/folder_lock.h"
#include "core/base/text_files.h"
#include "core/features/memory/erasure.h"
#include "core/features/memory/hand_edits.h"

namespace kith::memory {
namespace {

constexpr Minutes kLookAtFilesEvery{1};
/// How much edited Markdown a turn may stop to index.
constexpr uintmax_t kBytesInATurn = 256 << 10;

size_t count_lines(std::string_view text) { return lines_of(text).size() - 1; }

/// Removing a link would leave the notes where it points.
void write_or_remove(const Path& path, std::string_view content) {
  if (trim(content).empty() && !std::filesystem::is_symlink(path)) {
    std::filesystem::remove(path);
  } else {
    replace_file(path, content);
  }
}

/// Adds entries to a file. An entry with the same id, which an interrupted move has left there, goes.
void move_entries_to(const Path& path, const std::set<std::string>& ids, const Strings& blocks) {
  if (blocks.empty()) return;
  const std::string held = read_file(path).value_or("");
  require_utf8(path, held);
  std::string content;
  size_t done = 0;
  for (const Entry& entry : parse_note_file(held, path).entries) {
    if (!ids.contains(entry.id)) continue;
    content += held.substr(done, entry.begin - done);
    done = entry.end;
  }
  content += held.substr(done);
  for (const auto& block : blocks) content += (content.empty() || content.ends_with("\n\n") ? "" : "\n") + block;
  replace_file(path, content);
}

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

std::optional<IndexedNote> note_with_id(Index& index, std::string_view id) {
  const auto position = index.position_of(id);
  return position ? index.note_at(*position) : std::nullopt;
}

std::vector<IndexedNote> notes_with_text(Index& index, const std::string& text) {
  std::vector<IndexedNote> notes;
  for (const Position position : index.db().column<Position>("SELECT place FROM notes WHERE text = ?", text)) {
    // Another process may have moved the note between the two queries.
    if (auto note = index.note_at(position)) notes.push_back(std::move(*note));
  }
  return notes;
}

bool is_retired(const IndexedNote& note, Instant now) {
  return note.status == Status::historical || (note.valid_until && *note.valid_until <= now);
}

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

void Notebook::reread_if_edited(Index& index, const std::string& file) {
  if (index.state_of(file).stamp == stamp_of(workspace_ / file)) return;
  for (const Position position : index.db().column<Position>("SELECT place FROM notes WHERE file = ?", file)) {
    if (auto note = index.note_at(position)) before_edits_.push_back(std::move(*note));
  }
  reread(index, file);
}

bool Notebook::refresh(Index& index, uintmax_t most_bytes) {
  const auto listed = listing();
  if (listed->fingerprint == fingerprint_) return true;
  auto known = index.stamps();
  Strings changed;
  uintmax_t bytes = 0;
  for (const ListedFile& each : listed->files) {
    const auto was = known.extract(each.file);
    if (was && was.mapped() == each.stamp) continue;
    changed.push_back(each.file);
    bytes += each.bytes;
  }
  for (const auto& gone : known) changed.push_back(gone.first);
  if (!changed.empty()) edited_ = true;
  if (bytes > most_bytes) return false;
  for (const auto& file : changed) {
    store::SqlTransaction transaction(index.db());
    reread_if_edited(index, file);
    transaction.commit();
  }
  fingerprint_ = listed->fingerprint;
  for (const auto& edited : edits_for_copies(index, workspace_, std::exchange(before_edits_, {})).edited)
    edit_and_reread(index, edited.first, edited.second);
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
  if (!index_ && (!look || is_empty())) return;
  with_index([&](Index& index) {
    if (!look || refresh(index, kBytesInATurn)) read(index);
  });
}

void Notebook::add(const std::string& file, const std::vector<Entry>& entries) {
  const std::lock_guard lock(mutex_);
  const Path path = workspace_ / file;
  with_index([&](Index& index) {
    store::SqlTransaction transaction(index.db());
    reread_if_edited(index, file);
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
  Strings moved;
  std::set<std::string> moved_ids;
  size_t done = 0;
  size_t left = page.problems.size();
  for (const Entry& entry : page.entries) {
    kept += all.substr(done, entry.begin - done);
    done = entry.end;
    if (changes.deleted.contains(entry.id)) continue;
    std::string bytes(all.substr(entry.begin, entry.end - entry.begin));
    Entry changed{.fields = entry.fields};
    if (const auto fields = changes.fields.find(entry.id); fields != changes.fields.end()) {
      bytes = with_fields(bytes, fields->second);
      for (const auto& [key, value] : fields->second) changed.fields[key] = value;
    }
    if (const auto text = changes.texts.find(entry.id); text != changes.texts.end())
      bytes = with_text(bytes, text->second);
    if (changes.archived.contains(entry.id)) {
      archived.push_back(std::move(bytes));
    } else if (is_recalled_file(file) && file_by_status(file, changed.retired()) != file) {
      moved.push_back(std::move(bytes));
      moved_ids.insert(entry.id);
    } else {
      kept += bytes;
      ++left;
    }
  }
  kept += all.substr(done);
  // The other files are written first, so that a crash leaves a copy and never a gap.
  move_entries_to(workspace_ / file_by_status(file, !file.starts_with(kRetiredFolder)), moved_ids, moved);
  if (changes.archive_whole && left == 0) {
    archive_blocks(workspace_ / archive_for(file), archived, kept);
    std::filesystem::remove(path);
    return;
  }
  archive_blocks(workspace_ / archive_for(file), archived);
  if (kept != all) write_or_remove(path, kept);
}

void Notebook::edit_and_reread(Index& index, const std::string& file, const FileEdits::OfFile& changes) {
  store::SqlTransaction transaction(index.db());
  Strings files;
  if (is_recalled_file(file)) files = {file_by_status(file, false), file_by_status(file, true)};
  for (const auto& each : files) reread_if_edited(index, each);
  edit(file, changes);
  for (const auto& each : files) reread(index, each);
  transaction.commit();
}

void Notebook::apply(const FileEdits& changes) {
  for (const auto& added : changes.added) add(added.first, added.second);
  for (const auto& edited : changes.edited) {
    const std::lock_guard lock(mutex_);
    with_index([&](Index& index) { edit_and_reread(index, edited.first, edited.second); });
  }
  // Last, since a pair that is in the log is never judged again.
  if (changes.log.empty()) return;
  require_utf8(workspace_ / kDriftLog, read_file(workspace_ / kDriftLog).value_or(""));
  append_file(workspace_ / kDriftLog, join(changes.log, "\n") + "\n");
}

Snapshot Notebook::read(const std::string& file) const {
  NoteFile page;
  try {
    page = parse_note_file(read_file(workspace_ / file).value_or(""), file);
  } catch (const Failure& failure) {
    if (failure.code() != Code::too_large) throw;
    page.problems.push_back({file, 1, failure.what()});
  }
  Snapshot found{.problems = std::move(page.problems)};
  found.notes.reserve(page.entries.size());
  const Section section = section_of(file);
  for (Entry& entry : page.entries) found.notes.push_back({std::move(entry), file, section});
  return found;
}

Snapshot Notebook::snapshot() const {
  Snapshot all;
  for (const auto& file : note_files(workspace_)) {
    Snapshot one = read(file);
    std::move(one.notes.begin(), one.notes.end(), std::back_inserter(all.notes));
    all.problems.insert(all.problems.end(), one.problems.begin(), one.problems.end());
  }
  return all;
}

std::vector<StoredNote> Notebook::notes_with_archive() const {
  std::vector<StoredNote> notes = snapshot().notes;
  for (const auto folder : kArchiveFolders) {
    for (const auto& file : markdown_in(workspace_, folder)) {
      for (Entry& entry : parse_note_file(read_file(workspace_ / file).value_or(""), file).entries)
        notes.push_back({std::move(entry), file, section_of(file)});
    }
  }
  return notes;
}

void Notebook::scrub_index() {
  if (std::filesystem::exists(index_file_)) read_index([](Index& index) { index.db().scrub(); });
}

void Notebook::rebuild() {
  const std::lock_guard lock(mutex_);
  with_index([&](Index& index) {
    store::SqlTransaction transaction(index.db());
    fingerprint_.reset();
    before_edits_.clear();
    index.clear();
    // In the same transaction, since another process would take an empty index to mean that there are no notes.
    const auto listed = listing();
    for (const ListedFile& each : listed->files) reread(index, each.file);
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
    if (own != bytes) write_or_remove(path, own);
  }
  if (std::filesystem::exists(index_file_)) rebuild();
}

JobLock::JobLock(const Path& workspace) {
  make_folder((workspace / kLockFile).parent_path());
  held_ = ::flock(file_.emplace(workspace / kLockFile, O_RDWR | O_CREAT).get(), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace kith::memory
