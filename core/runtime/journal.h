#pragma once

#include <vector>

#include "core/person/person_context.h"
#include "core/runtime/change.h"

// The journal records each applied change, so that it can be explained and taken back.
namespace kith {

struct JournalEntry {
  int64_t id = 0;
  Instant at;
  /// The number of the user's message that the change rests on.
  int64_t turn = 0;
  Reader reader = Reader::user;
  std::string type, subject, quote, summary;
  /// Whether there is a change that takes this one back.
  bool reversible = false;
  bool undone = false;
};

/// Only `apply_change` calls this.
void write_journal(Transaction& tx, const Change& change, const ChangeSource& source, const Applied& applied);

// These give the newest entry first.
std::vector<JournalEntry> latest_changes(const PersonContext& person, size_t limit, size_t skip = 0);
std::vector<JournalEntry> changes_to(const PersonContext& person, std::string_view subject, size_t limit);
std::vector<JournalEntry> changes_from_turn(const PersonContext& person, int64_t turn);

std::optional<JournalEntry> find_change(const PersonContext& person, int64_t id);
/// What "undo" takes back: the last change that can be undone, with the others of its type that the same words made.
/// `which` may name an entry as `change:12`, or a subject such as `kith_12` or `12`.
std::vector<JournalEntry> changes_to_undo(const PersonContext& person, std::string_view which = {});

/// One line for the user: when, what, who read their words so, and from which words.
std::string describe_change(const PersonContext& person, const JournalEntry& entry);

/// Takes a change back. It refuses while a later change to the same subject still stands, since that would be lost.
/// An error is in the person's language.
Result<Applied> undo_change(Transaction& tx, const JournalEntry& entry);

}  // namespace kith
