#pragma once

#include "core/base/random.h"
#include "core/features/memory/notebook.h"

// Each job is a function from the notes and the time to a list of changes, so a dry run is the same run unapplied.
namespace kith::memory {

/// In the order in which they run when several are due.
enum class Job { importance, extract, consolidate, hygiene, drift, promote, occasions };
constexpr auto names_of(Job /*unused*/) {
  return names("importance", "extract", "consolidate", "hygiene", "drift", "promote", "occasions");
}

inline constexpr size_t kIdDigits = 12;

struct JobRun {
  const std::vector<StoredNote>& notes;
  Instant now;
  Zone zone;
  Random random;
  /// The most notes, or groups of them, to deal with at once.
  size_t limit;

  FileEdits changes;
  std::map<std::string, size_t> counts;
  /// The earliest time at which this job has more to do, even if nothing more is written.
  std::optional<Instant> again;

  void again_at(Instant at) { again = std::min(again.value_or(at), at); }
};

/// From each alias to the word that it stands for.
using Aliases = std::map<std::string, std::string>;
Aliases read_aliases(const Path& workspace);

// Which notes each job needs. A note that is not needed now is not needed later, unless it changes.
bool is_scored(const StoredNote& note, Instant now);
bool awaits_extraction(const StoredNote& note, Instant now);
bool bears_on_promotion(const StoredNote& note, Instant now);
void keep_for_consolidation(std::vector<StoredNote>& of_file);

void score_importance(JobRun& run, const Aliases& aliases);
void extract_semantic(JobRun& run);
/// Merges repeats, retires what has expired, and moves old episodes to the archive.
void consolidate(JobRun& run, Days retention);
void promote_identity(JobRun& run, const Aliases& aliases);

/// Equal for notes that say the same, once aliases are replaced.
class Concepts {
 public:
  explicit Concepts(const Aliases& aliases);
  std::string of(std::string_view text) const;

 private:
  /// Longest first, with a space at both ends.
  std::vector<std::pair<std::string, std::string>> aliases_;
};

/// The first of the job's regular times after `after`.
Instant next_slot(Job job, Instant after, const Zone& zone);

}  // namespace kith::memory
