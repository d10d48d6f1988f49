#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/names.h"
#include "core/base/strings.h"
#include "core/base/time.h"

// The Markdown form of a note. Reading keeps every byte, so that an edit touches only the lines that it changes.
namespace kith::memory {

enum class Status { active, refined, historical };
constexpr auto names_of(Status /*unused*/) { return names("active", "refined", "historical"); }

using Fields = std::map<std::string, std::string, std::less<>>;

struct Entry {
  std::string id;
  Fields fields;
  std::string text;
  Instant time;
  /// Where it stands in its file: the heading's line, and the bytes up to the next heading.
  size_t line = 0, begin = 0, end = 0;

  std::string_view field(std::string_view key) const;
  double number(std::string_view key, double otherwise) const;
  /// Reads `[a, b]`, `['a', 'b']` or `a, b`.
  Strings list(std::string_view key) const;
  std::optional<Instant> instant(std::string_view key) const;
  Status status() const;
  bool retired() const { return status() == Status::historical; }
  double importance() const { return number("importance", 0); }
  double confidence() const;
};

struct Problem {
  std::string file;
  size_t line = 0;
  std::string cause;
};

struct NoteFile {
  std::vector<Entry> entries;
  /// Broken entries. They stay in the file, and out of everything else.
  std::vector<Problem> problems;
};

NoteFile parse_note_file(std::string_view content, const std::string& file);
/// Parses only the entries whose bytes are `wanted`, which is much quicker. Their places in the file are not filled in.
std::vector<Entry> pick_entries(std::string_view content, const std::function<bool(std::string_view)>& wanted);
/// The id in the heading with which an entry's bytes begin.
std::string_view id_in(std::string_view bytes);
/// No text, tag or value can be read back as another entry or field.
std::string write_entry(const Entry& entry);
/// An entry's own bytes with these fields set.
std::string with_fields(std::string_view bytes, const Fields& changes);
/// An entry's own bytes with another text.
std::string with_text(std::string_view bytes, std::string_view text);
std::string write_list(const Strings& items);
/// ISO 8601. A bare day, or a time without an offset, is in UTC.
std::optional<Instant> read_time(std::string_view text);

}  // namespace kith::memory
