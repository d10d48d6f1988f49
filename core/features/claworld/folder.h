#pragma once

#include <string>

#include "core/features/claworld/event.h"
#include "core/person/person_context.h"

namespace kith::claworld {

enum class Page { now, memory, profile };
constexpr auto names_of(Page /*unused*/) { return names("NOW", "MEMORY", "PROFILE"); }

inline constexpr size_t kPageCharacters = 12'000;

/// The owner's `.claworld/`. Its writers hold the lock on Kith's data folder, so they run one at a time.
class Folder {
 public:
  explicit Folder(const Path& workspace) : root_(workspace / ".claworld") {}

  const Path& root() const { return root_; }
  /// Creates the guide and the pages that are missing.
  void prepare() const;
  /// Under `context/`, unless only an older folder's flat file exists.
  Path path_of(Page page) const;
  /// Empty if it is missing. Throws a `Failure` that names a file which is not UTF-8 text.
  static std::string read(const Path& file);
  /// The headings of the last entries of today's and yesterday's journal.
  Strings recent_journal(Instant now, size_t limit) const;
  Path journal_of(Instant at) const;
  /// Nothing unless the name is a plain one.
  std::optional<Path> report_named(std::string_view name) const;

  /// Every file, by its path in the folder, in the form of `pack_bytes`.
  Json pack() const;
  void unpack(const Json& files) const;
  /// Removes the files of the layout, and then the folders that are empty.
  void erase() const;

 private:
  Path root_;
};

struct JournalEntry {
  /// `management`, `conversation` or `main`.
  std::string scope;
  std::string kind, summary;
  Refs refs;
  std::string excerpt;
};

/// Appends to the day's journal once the transaction has committed.
void journal(PersonContext& person, const JournalEntry& entry);
/// Whether Kith has ever written in the folder, which may otherwise be the official plugin's alone.
bool folder_used(const PersonContext& person);

}  // namespace kith::claworld
