#pragma once

#include "core/features/memory/service.h"

// The changes to notes. A handler runs under the engine's lock, so it only decides; the files are written in a step
// that follows the commit.
namespace kith::memory {

/// Writes a new note, and retires the one that it replaces.
struct KeepNote {
  static constexpr std::string_view kType = "keep_note";
  std::string id, file, text;
  Fields fields;
  /// The id of the note that this one makes untrue, or empty.
  std::string replaces;
};
KITH_JSON(KeepNote, id, file, text, fields, replaces)

/// `withdraw` takes back a `KeepNote`. `erase` cannot be undone.
enum class Revision { retire, restore, withdraw, erase };
constexpr auto names_of(Revision /*unused*/) { return names("retire", "restore", "withdraw", "delete"); }

struct ReviseNote {
  static constexpr std::string_view kType = "revise_note";
  Revision action = Revision::restore;
  std::string id;
  /// The note's words, for the sentence that says what happened.
  std::string text;
  /// For `withdraw`: the id of the note that counts again, or empty.
  std::string restores;
};
KITH_JSON(ReviseNote, action, id, text, restores)

/// The name under which the journal and the brief know a note.
inline std::string public_id(std::string_view id) { return "mem:" + std::string(id); }
/// The id without the `mem:` that a person or a model may have put before it.
inline std::string bare_id(std::string_view id) { return std::string(id.substr(id.starts_with("mem:") ? 4 : 0)); }

/// The user's words as a note keeps them in its `quote`.
std::string note_quote(std::string_view words);

/// The change that gives a note new words, and keeps its other fields.
KeepNote correction_of(const StoredNote& old, const std::string& text, PersonContext& person);

Result<Applied> keep_note(Service& service, Transaction& tx, const KeepNote& change);
Result<Applied> revise_note(Service& service, Transaction& tx, const ReviseNote& change);

}  // namespace kith::memory
