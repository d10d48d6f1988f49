#pragma once

#include <map>

#include "core/features/memory/traits.h"
#include "core/features/memory/vector_store.h"

namespace kith::memory {

/// A note's position in the index. Notes that follow one another from one source form a thread and have consecutive
/// positions, so ranking finds a note's neighbours and its thread by arithmetic.
using Position = int64_t;
inline constexpr Position kThreadCapacity = 1024;

struct Posting {
  Position position;
  int count;
  int length;
  Section section;
};

/// A note as the index has it.
struct IndexedNote {
  std::string id, file, text, source;
  size_t line = 0;
  Instant time;
  Status status = Status::active;
  Durability durability = Durability::transient;
  double importance = 0, confidence = 0;
  std::optional<Instant> valid_until;
  int length = 0;
  /// Both are words parted by spaces. The second is empty unless the note is a line of dialogue.
  std::string terms, speaker;
  Section section = Section::episodic;
};

/// What the index remembers of a file: enough to notice an edit, and to append without reading it.
struct FileState {
  std::string stamp;
  size_t lines = 0;
  bool crlf = false;
};

/// What folded text is found by: `terms`, and single Chinese characters, since many words are one character long.
Strings search_terms(std::string_view folded);
bool is_single_han(std::string_view term);
/// The term under which a speaker's lines are listed.
inline std::string speaker_term(std::string_view name) { return "@" + std::string(name); }

/// An inverted index of the Markdown files, which can always be made again from them. Writes need a transaction.
class Index {
 public:
  explicit Index(const Path& file);
  store::Database& db() { return db_; }
  VectorStore& vectors() { return vectors_; }

  std::map<std::string, std::string> stamps();
  FileState state_of(const std::string& file);
  /// Keeps the postings of the entries up to the first that differs, so a changed field costs no tokenising.
  void put_file(const std::string& file, const FileState& state, const NoteFile& page);
  void append(const std::string& file, const FileState& state, const std::vector<Entry>& entries);
  void drop(const std::string& file);
  void clear();

  struct Totals {
    double notes = 0;
    double length = 0;
  };
  Totals totals();
  bool holds_dialogue();
  /// In order of position. A negative limit is none.
  std::vector<Posting> postings(std::string_view term, int limit = -1);
  /// The first few terms that begin with `start` and are longer.
  Strings terms_that_continue(const std::string& start, size_t limit);
  std::vector<Posting> between(Instant from, Instant to, int limit);
  /// The identity layer comes first. Passing episodes and settled follow-ups are left out, since they say what
  /// happened and not who the person is.
  std::vector<Position> most_important(int limit);
  std::optional<IndexedNote> note_at(Position position);
  std::optional<Position> position_of(std::string_view id);
  std::vector<Problem> problems(int limit);
  /// What else the person goes by, according to notes that are still true: "priya" for "sister", and the reverse.
  Strings aliases_of(std::string_view person);

  /// The text that a key of `vectors` stands for, and the notes that have it.
  std::string text_to_embed(int64_t key);
  std::vector<Posting> notes_with_vector(int64_t key);

 private:
  void add(const std::string& file, const Entry& entry);
  void remove(const std::string& file, Position position);
  void put_state(const std::string& file, const FileState& state);
  Position next_position(const std::string& file, const Entry& entry);

  store::Database db_;
  VectorStore vectors_{db_};
};

}  // namespace kith::memory
