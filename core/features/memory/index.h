#pragma once

#include <map>

#include "core/features/memory/traits.h"
#include "core/store/database.h"

namespace kith::memory {

/// A note's place in the index. Notes that follow one another from one source form a thread and have consecutive
/// places, so ranking finds a note's neighbours and its thread by arithmetic.
using Place = int64_t;
inline constexpr Place kThreadRoom = 1024;

struct Posting {
  Place place;
  int count;
  int length;
  Shelf shelf;
};

/// A note as the index has it.
struct Card {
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
  Shelf shelf = Shelf::episodic;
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

  std::map<std::string, std::string> stamps();
  FileState state_of(const std::string& file);
  /// Keeps the postings of the entries up to the first that differs, so a changed field costs no tokenising.
  void put_page(const std::string& file, const FileState& state, const Page& page);
  void append(const std::string& file, const FileState& state, const std::vector<Entry>& entries);
  void drop(const std::string& file);
  void clear();

  struct Totals {
    double notes = 0;
    double length = 0;
  };
  Totals totals();
  bool holds_dialogue();
  /// In order of place. A negative limit is none.
  std::vector<Posting> postings(std::string_view term, int limit = -1);
  std::vector<Posting> between(Instant from, Instant to, int limit);
  std::optional<Card> card(Place place);
  std::optional<Place> place_of(std::string_view id);
  std::vector<Problem> problems(int limit);

 private:
  void add(const std::string& file, const Entry& entry);
  void remove(const std::string& file, Place place);
  void put_state(const std::string& file, const FileState& state);
  Place next_place(const std::string& file, const Entry& entry);

  store::Database db_;
};

}  // namespace kith::memory
