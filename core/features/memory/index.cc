#include "core/features/memory/index.h"

#include "core/base/utf8.h"
#include "core/features/memory/cues.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/language/text.h"

namespace kith::memory {
namespace {

/// A longer pause starts a new thread.
constexpr Hours kThreadPause{12};

constexpr auto kIndexSchema = names(R"(
CREATE TABLE files (file TEXT PRIMARY KEY, stamp TEXT, lines INT, crlf INT, notes INT DEFAULT 0, length INT DEFAULT 0)
  WITHOUT ROWID;
CREATE TABLE notes (place INTEGER PRIMARY KEY, id TEXT, file TEXT, text TEXT, source TEXT, line INT, time INT,
  status TEXT, durability TEXT, importance REAL, confidence REAL, valid_until INT, length INT, terms TEXT,
  speaker TEXT, shelf INT, content INT);
CREATE INDEX notes_by_source ON notes (file, source);
CREATE INDEX notes_by_time ON notes (time, shelf);
CREATE INDEX notes_by_id ON notes (id);
CREATE TABLE postings (term TEXT, place INT, count INT, length INT, shelf INT, PRIMARY KEY (term, place)) WITHOUT ROWID;
CREATE TABLE problems (file TEXT, line INT, cause TEXT)
)",
                                    R"(
DELETE FROM postings; DELETE FROM notes; DELETE FROM problems; DELETE FROM files;
ALTER TABLE notes ADD COLUMN occasions TEXT;
ALTER TABLE notes ADD COLUMN vector INT;
CREATE INDEX notes_by_vector ON notes (vector);
CREATE TABLE vectors (key INTEGER PRIMARY KEY, serial INT, scale REAL, numbers BLOB);
CREATE INDEX vectors_by_serial ON vectors (serial);
CREATE TABLE embedding_model (name TEXT, scales TEXT, first_serial INT, last_serial INT);
INSERT INTO embedding_model VALUES (NULL, NULL, 1, 0)
)",
                                    "CREATE INDEX notes_by_importance ON notes (shelf < 3, importance, time)");

constexpr int kMostAliases = 8;
constexpr int kMostCopies = 8;

/// The occasions bring a note's vector closer to the messages on which it bears.
std::string with_occasions(std::string_view text, std::string_view occasions) {
  return std::string(text) + (occasions.empty() || occasions == "[]" ? "" : "\n" + std::string(occasions));
}

/// All that an entry's postings and position depend on.
int64_t content_hash(const Entry& entry) {
  uint64_t hash = hash_of(entry.text, hash_of(entry.id));
  for (const char* key : {"time", "source", "tags", "occasions", "about", "relation"})
    hash = hash_of(entry.field(key), hash);
  return static_cast<int64_t>(hash);
}

std::optional<Instant> end_of_validity(const Entry& entry) {
  const auto until = entry.instant("valid_until");
  return until && !has_expired(entry, *until) ? *until + Days(1) : until;
}

}  // namespace

bool is_single_han(std::string_view term) {
  size_t at = 0;
  return !term.empty() && is_han(next_code_point(term, at)) && at == term.size();
}

Strings search_terms(std::string_view folded) {
  Strings found = terms(folded);
  const bool only_stop_words = found.empty();
  std::erase_if(found, is_single_han);
  const std::string text =
      only_stop_words ? std::string(folded) : phrase("words.filler").replace(std::string(folded), " ");
  for (const auto token : tokens(text)) {
    if (only_stop_words || is_single_han(token)) found.emplace_back(token);
  }
  return found;
}

Index::Index(const Path& file) : db_(file, kIndexSchema, store::Database::Keeping::rebuildable) {}

std::map<std::string, std::string> Index::stamps() {
  std::map<std::string, std::string> all;
  for (auto rows = db_.query("SELECT file, stamp FROM files"); rows.next();) all.emplace(rows.text(0), rows.text(1));
  return all;
}

FileState Index::state_of(const std::string& file) {
  auto rows = db_.query("SELECT stamp, lines, crlf FROM files WHERE file = ?", file);
  return rows.next() ? FileState{rows.get<std::string>(0), rows.get<size_t>(1), rows.get<bool>(2)} : FileState();
}

void Index::put_state(const std::string& file, const FileState& state) {
  db_.run(
      "INSERT INTO files (file, stamp, lines, crlf) VALUES (?1, ?2, ?3, ?4) "
      "ON CONFLICT DO UPDATE SET stamp = ?2, lines = ?3, crlf = ?4",
      file, state.stamp, state.lines, state.crlf);
}

void Index::put_file(const std::string& file, const FileState& state, const NoteFile& page) {
  put_state(file, state);
  std::vector<std::pair<Position, int64_t>> known;
  for (auto rows = db_.query("SELECT place, content FROM notes WHERE file = ? ORDER BY line", file); rows.next();)
    known.emplace_back(rows.get<Position>(0), rows.get<int64_t>(1));
  size_t same = 0;
  for (; same < std::min(known.size(), page.entries.size()); ++same) {
    const Entry& entry = page.entries[same];
    if (known[same].second != content_hash(entry)) break;
    db_.run(
        "UPDATE notes SET line = ?, status = ?, durability = coalesce(?, durability), importance = ?, "
        "confidence = ?, valid_until = ? WHERE place = ?",
        entry.line, entry.status(), find_named<Durability>(entry.field("durability")), entry.importance(),
        entry.confidence(), end_of_validity(entry), known[same].first);
  }
  std::vector<int64_t> old_vectors;
  for (size_t i = same; i < known.size(); ++i) {
    old_vectors.push_back(db_.value<int64_t>("SELECT vector FROM notes WHERE place = ?", known[i].first).value());
    remove(file, known[i].first);
  }
  for (size_t i = same; i < page.entries.size(); ++i) add(file, page.entries[i]);
  for (const int64_t key : old_vectors) {
    if (notes_with_vector(key).empty()) vectors_.erase(key);
  }
  db_.run("DELETE FROM problems WHERE file = ?", file);
  for (const Problem& problem : page.problems)
    db_.run("INSERT INTO problems VALUES (?, ?, ?)", file, problem.line, problem.cause);
}

void Index::append(const std::string& file, const FileState& state, const std::vector<Entry>& entries) {
  put_state(file, state);
  for (const Entry& entry : entries) add(file, entry);
}

void Index::drop(const std::string& file) {
  put_file(file, {}, {});
  db_.run("DELETE FROM files WHERE file = ?", file);
}

void Index::clear() {
  db_.execute("DELETE FROM postings; DELETE FROM notes; DELETE FROM problems; DELETE FROM files");
  vectors_.clear();
}

Position Index::next_position(const std::string& file, const Entry& entry) {
  auto last = db_.query("SELECT place, time FROM notes WHERE file = ? AND source = ? ORDER BY place DESC LIMIT 1", file,
                        entry.field("source"));
  // The last positions of a thread stay empty, so that no note is a neighbour of the next thread's first.
  if (last.next() && std::chrono::abs(entry.time - last.get<Instant>(1)) <= kThreadPause &&
      last.get<Position>(0) % kThreadCapacity < kThreadCapacity - 8) {
    return last.get<Position>(0) + 1;
  }
  return (db_.value<Position>("SELECT max(place) FROM notes").value_or(0) / kThreadCapacity + 1) * kThreadCapacity;
}

void Index::add(const std::string& file, const Entry& entry) {
  const std::string folded = fold(statement(entry.text));
  const Strings words = search_terms(folded);
  const Strings speaker = terms(speaker_of(folded));
  std::map<std::string, int> counts;
  for (const auto& word : words) ++counts[word];
  for (const auto& tag : terms(fold(entry.field("tags")))) counts.emplace(tag, 1);
  for (const auto& word : speaker) counts.emplace(speaker_term(word), 1);
  for (const auto& cue : cues_of(entry)) counts.emplace(cue, 1);
  const std::string_view occasions = entry.field("occasions");
  const auto vector = static_cast<int64_t>(hash_of(with_occasions(statement(entry.text), occasions)));
  vectors_.want(vector);

  const Position position = next_position(file, entry);
  const auto section = static_cast<int>(section_of(file));
  Strings listed;
  for (const auto& [term, count] : counts) {
    db_.run("INSERT INTO postings VALUES (?, ?, ?, ?, ?)", term, position, count, words.size(), section);
    listed.push_back(term);
  }
  db_.run("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", position, entry.id,
          file, statement(entry.text), entry.field("source"), entry.line, entry.time, entry.status(),
          traits_of(entry).durability, entry.importance(), entry.confidence(), end_of_validity(entry), words.size(),
          join(listed, " "), join(speaker, " "), section, content_hash(entry), occasions, vector);
  db_.run("UPDATE files SET notes = notes + 1, length = length + ? WHERE file = ?", words.size(), file);
}

void Index::remove(const std::string& file, Position position) {
  const IndexedNote old = note_at(position).value();
  for (const auto term : split(old.terms, ' '))
    db_.run("DELETE FROM postings WHERE term = ? AND place = ?", term, position);
  db_.run("DELETE FROM notes WHERE place = ?", position);
  db_.run("UPDATE files SET notes = notes - 1, length = length - ? WHERE file = ?", old.length, file);
}

Index::Totals Index::totals() {
  auto rows = db_.query("SELECT total(notes), total(length) FROM files");
  rows.next();
  return {rows.get<double>(0), rows.get<double>(1)};
}

bool Index::holds_dialogue() {
  return db_.value<int>("SELECT 1 FROM postings WHERE term > '@' AND term < 'A' LIMIT 1").has_value();
}

std::vector<Posting> Index::postings(std::string_view term, int limit) {
  std::vector<Posting> found;
  auto rows = db_.query("SELECT place, count, length, shelf FROM postings WHERE term = ? ORDER BY place", term);
  while (std::ssize(found) != limit && rows.next())
    found.push_back(
        {rows.get<Position>(0), rows.get<int>(1), rows.get<int>(2), static_cast<Section>(rows.get<int>(3))});
  return found;
}

Strings Index::terms_that_continue(const std::string& start, size_t limit) {
  Strings found;
  // One seek for each term, because SELECT DISTINCT would read all of a common term's postings.
  while (found.size() < limit) {
    auto next = db_.value<std::string>("SELECT term FROM postings WHERE term > ? ORDER BY term LIMIT 1",
                                       found.empty() ? start : found.back());
    if (!next || !next->starts_with(start)) break;
    found.push_back(std::move(*next));
  }
  return found;
}

std::vector<Posting> Index::between(Instant from, Instant to, int limit) {
  std::vector<Posting> found;
  auto rows = db_.query("SELECT place, shelf FROM notes WHERE time >= ? AND time < ?", from, to);
  while (std::ssize(found) != limit && rows.next())
    found.push_back({rows.get<Position>(0), 0, 0, static_cast<Section>(rows.get<int>(1))});
  return found;
}

std::vector<Position> Index::most_important(int limit) {
  // SQLite uses notes_by_importance only if the number is written as it is there.
  static_assert(static_cast<int>(Section::semantic) == 3);
  return db_.column<Position>(
      "SELECT place FROM notes WHERE status != ? AND (shelf != ? OR durability != ?) AND source NOT LIKE 'followup:%' "
      "ORDER BY shelf < 3 DESC, importance DESC, time DESC, place DESC LIMIT ?",
      Status::historical, static_cast<int>(Section::episodic), Durability::transient, limit);
}

std::optional<IndexedNote> Index::note_at(Position position) {
  auto row = db_.query(
      "SELECT id, file, text, source, line, time, status, durability, importance, confidence, valid_until, length, "
      "terms, speaker, shelf FROM notes WHERE place = ?",
      position);
  if (!row.next()) return std::nullopt;
  const auto text = [&](int column) { return row.get<std::string>(column); };
  return IndexedNote{text(0),
                     text(1),
                     text(2),
                     text(3),
                     row.get<size_t>(4),
                     row.get<Instant>(5),
                     row.get<Status>(6),
                     row.get<Durability>(7),
                     row.get<double>(8),
                     row.get<double>(9),
                     row.get<std::optional<Instant>>(10),
                     row.get<int>(11),
                     text(12),
                     text(13),
                     static_cast<Section>(row.get<int>(14))};
}

std::optional<Position> Index::position_of(std::string_view id) {
  return db_.value<Position>("SELECT place FROM notes WHERE id = ?", id);
}

std::vector<Problem> Index::problems(int limit) {
  std::vector<Problem> found;
  for (auto rows = db_.query("SELECT * FROM problems ORDER BY file, line LIMIT ?", limit); rows.next();)
    found.push_back({rows.get<std::string>(0), rows.get<size_t>(1), rows.get<std::string>(2)});
  return found;
}

Strings Index::aliases_of(std::string_view person) {
  // The prefix ends in "=", and ">" is the next character.
  const std::string from = alias_cue(person);
  const std::string to = from.substr(0, from.size() - 1) + ">";
  Strings aliases = db_.column<std::string>(
      "SELECT DISTINCT term FROM postings JOIN notes USING (place) WHERE term > ? AND term < ? AND status != ? LIMIT ?",
      from, to, Status::historical, kMostAliases);
  for (std::string& alias : aliases) alias.erase(0, from.size());
  return aliases;
}

std::string Index::text_to_embed(int64_t key) {
  auto row = db_.query("SELECT text, occasions FROM notes WHERE vector = ?", key);
  return row.next() ? with_occasions(row.text(0), row.text(1)) : "";
}

std::vector<Posting> Index::notes_with_vector(int64_t key) {
  std::vector<Posting> found;
  for (auto rows =
           db_.query("SELECT place, shelf FROM notes WHERE vector = ? ORDER BY place DESC LIMIT ?", key, kMostCopies);
       rows.next();)
    found.push_back({rows.get<Position>(0), 0, 0, static_cast<Section>(rows.get<int>(1))});
  return found;
}

}  // namespace kith::memory
