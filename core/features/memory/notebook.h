#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <set>

#include "core/features/memory/index.h"
#include "core/features/memory/note_folders.h"

namespace kith::memory {

/// An entry with the file that holds it.
struct StoredNote : Entry {
  std::string file;
  Section section = Section::episodic;
};

struct Snapshot {
  std::vector<StoredNote> notes;
  std::vector<Problem> problems;
};

/// What a job has decided. It names entries by id and is applied to the files as they then are, so whatever was
/// written while the job ran survives.
struct FileEdits {
  struct OfFile {
    std::map<std::string, Fields> fields;
    /// New texts, by id.
    std::map<std::string, std::string> texts;
    std::set<std::string> archived, deleted;
    bool archive_whole = false;
  };
  std::map<std::string, std::vector<Entry>> added;
  std::map<std::string, OfFile> edited;
  Strings log;

  void set(const StoredNote& note, const std::string& key, std::string value) {
    edited[note.file].fields[note.id][key] = std::move(value);
  }
};

std::optional<IndexedNote> note_with_id(Index& index, std::string_view id);
/// The notes with the very same words. A looser likeness would take "I use C" for "I use C++".
std::vector<IndexedNote> notes_with_text(Index& index, const std::string& text);
/// Whether the note has been retired or has expired.
bool is_retired(const IndexedNote& note, Instant now);

/// One person's Markdown files, and their index. Any thread may use it. The index's write transaction is also what
/// keeps two processes from changing a file at once.
class Notebook {
 public:
  Notebook(Path workspace, Path index_file) : workspace_(std::move(workspace)), index_file_(std::move(index_file)) {}
  const Path& workspace() const { return workspace_; }

  /// Its cost does not depend on how much is stored.
  void add(const std::string& file, const std::vector<Entry>& entries);
  void apply(const FileEdits& changes);
  /// The notes of one file, and those of all files.
  Snapshot read(const std::string& file) const;
  Snapshot snapshot() const;
  /// Every note, with those that have been pruned to the archive.
  std::vector<StoredNote> notes_with_archive() const;
  std::shared_ptr<const NoteListing> listing() const { return folders_.list(); }
  /// Changes whenever a file that recall reads does.
  uint64_t fingerprint() const { return listing()->fingerprint; }
  bool is_empty() const { return listing()->files.empty(); }

  /// Brings the index up to date with the files, and lends it to `read`.
  void read_index(const std::function<void(Index&)>& read);
  /// The same for a turn, which cannot wait: it gives up if the index is busy or far behind, and looks at the files
  /// only now and then, unless told to `verify`.
  void try_read_index(Instant now, bool verify, const std::function<void(Index&)>& read);
  /// Whether someone else has changed a file since this was last asked.
  bool take_edited() { return edited_.exchange(false); }
  void rebuild();
  /// Leaves no trace in the index of the notes that have been deleted.
  void scrub_index();
  /// Deletes the notes, and leaves no trace of them in the index. A person's own words in those files stay.
  void erase();

 private:
  void with_index(const std::function<void(Index&)>& work);
  bool refresh(Index& index, uintmax_t most_bytes);
  void reread(Index& index, const std::string& file);
  void reread_if_edited(Index& index, const std::string& file);
  void edit_and_reread(Index& index, const std::string& file, const FileEdits::OfFile& changes);
  void edit(const std::string& file, const FileEdits::OfFile& changes);

  const Path workspace_, index_file_;
  mutable NoteFolders folders_{workspace_};
  std::mutex mutex_;
  std::optional<Index> index_;
  Instant looked_at_;
  /// Of the files when the index last agreed with them.
  std::optional<uint64_t> fingerprint_;
  /// Of each file after the last addition to it. While that holds, the file is known to be UTF-8.
  std::map<std::string, std::string> appended_stamps_;
  /// The notes of files that someone else has edited, as they were before. Their copies have yet to follow.
  std::vector<IndexedNote> before_edits_;
  std::atomic<bool> edited_ = false;
};

/// The lock that the jobs share. Taking it never waits.
class JobLock {
 public:
  explicit JobLock(const Path& workspace);
  bool held() const { return held_; }

 private:
  std::optional<Descriptor> file_;
  bool held_ = false;
};

}  // namespace kith::memory
