#pragma once

#include <set>

#include "core/app/import/history.h"
#include "core/runtime/transaction.h"

namespace kith::importer {

/// The user's wish about ClawMate's jobs in the host's scheduler, which only the host can carry out.
enum class OldJobs { left, to_remove, removed };
constexpr auto names_of(OldJobs /*unused*/) { return names("left", "to_remove", "removed"); }

/// What earlier imports brought, so that the next one neither repeats it nor undoes what the user did with it.
struct Imported {
  /// Both hold only hashes, so that no text remains here of what the user has deleted since.
  std::set<std::string> taken;
  std::map<std::string, std::string> values;
  bool began_companion = false;
  OldJobs jobs = OldJobs::left;
};
KITH_JSON(Imported, taken, values, began_companion, jobs)
inline constexpr store::Document<Imported> kImported{"import"};

/// One line of the report.
struct Entry {
  /// Names its wording, `import.*`.
  std::string what;
  std::string text;
};

/// One import, inside one transaction.
class Run {
 public:
  explicit Run(Transaction& tx) : tx(tx), person(tx.person), record(person.load(kImported)) {}

  /// Records the keys as imported, and returns true if none of them had been imported before.
  bool is_new(const Strings& keys);
  /// Whether Kith's `current` value is replaced by the `old` one. It is if the user has not `touched` it, or if it is
  /// still what an import made it. Otherwise it stays, and the report says so with `conflict`.
  bool should_replace(const std::string& key, const Json& old, const Json& current, bool touched, Entry conflict);
  Entry entry(const std::string& what, Blanks blanks = {}) const {
    return {what, person.say("import." + what, blanks)};
  }
  void note(const std::string& what, Blanks blanks = {}) { imported.push_back(entry(what, blanks)); }
  void skip(const Location& place, std::string cause, std::string detail = "") const {
    history->skipped.push_back({place, std::move(cause), std::move(detail)});
  }

  Transaction& tx;
  PersonContext& person;
  Imported record;
  /// The old system's data that is being imported now.
  History* history = nullptr;
  std::vector<Entry> imported, kept;
  Json follow_ups = Json::array();
  /// How many things Kith had already.
  int known = 0;
};

/// Imports the user's language. It runs first, because the report is worded in that language.
void bring_language(Run& run);
// Each of these imports one part of `run.history`.
void bring_settings(Run& run);
void bring_address(Run& run);
void bring_relationship(Run& run);
void bring_details(Run& run);
void bring_matters(Run& run);

/// The result of `kith_import`.
Json report(const Run& run, const std::vector<History>& histories, bool applied);

}  // namespace kith::importer
