#pragma once

#include <set>

#include "core/app/import/history.h"
#include "core/runtime/part.h"

namespace kith::importer {

/// The user's wish about ClawMate's jobs in the host's scheduler, which only the host can carry out.
enum class OldJobs { left, to_remove, removed };
constexpr auto names_of(OldJobs /*unused*/) { return names("left", "to_remove", "removed"); }

/// What earlier imports brought, so that the next one neither repeats it nor undoes what the user did with it.
struct Imported {
  static constexpr std::string_view kDocument = "import";

  /// Hashes, which keep no word of what the user has deleted since.
  std::set<std::string> taken;
  std::map<std::string, std::string> values;
  bool began_companion = false;
  OldJobs jobs = OldJobs::left;
};
KITH_JSON(Imported, taken, values, began_companion, jobs)

/// One line of the report.
struct Entry {
  /// Names its wording, `import.*`.
  std::string what;
  std::string text;
};

/// One import, inside one transaction.
class Run {
 public:
  explicit Run(Transaction& tx) : tx(tx), person(tx.person), record(person.load_as<Imported>(Imported::kDocument)) {}

  /// Whether no import has brought the thing that these keys stand for. From now on one has.
  bool is_new(const Strings& keys);
  /// Whether Kith's `current` value gives way to the `old` one. It does if the user has not `touched` it, or if it is
  /// still what an import made it. Otherwise it stays, and the report says so with `conflict`.
  bool gives_way(const std::string& key, const Json& old, const Json& current, bool touched, Entry conflict);
  Entry entry(const std::string& what, Blanks blanks = {}) const {
    return {what, person.say("import." + what, blanks)};
  }
  void note(const std::string& what, Blanks blanks = {}) { imported.push_back(entry(what, blanks)); }
  void skip(const Place& place, std::string cause, std::string detail = "") const {
    history->skipped.push_back({place, std::move(cause), std::move(detail)});
  }

  Transaction& tx;
  PersonContext& person;
  Imported record;
  /// The one that is being brought over.
  History* history = nullptr;
  std::vector<Entry> imported, kept;
  Json follow_ups = Json::array();
  /// How many things Kith had already.
  int known = 0;
};

/// Comes before all else, since the report is worded in it.
void bring_language(Run& run);
// Each brings over its share of the run's present history.
void bring_settings(Run& run);
void bring_address(Run& run);
void bring_relationship(Run& run);
void bring_details(Run& run);
void bring_matters(Run& run);

/// The result of `kith_import`.
Json report(const Run& run, const std::vector<History>& histories, bool applied);

}  // namespace kith::importer
