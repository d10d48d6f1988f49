#pragma once

#include "core/features/memory/drift.h"

namespace kith::memory {

/// Gives each job the notes that it needs of one person's files. A file that had none for a job is not read for that
/// job again until it changes, so that the work follows what is new. Any thread may use it.
class JobInput {
 public:
  std::vector<StoredNote> notes_for(Job job, const Notebook& notebook, Instant now);
  KnownKeys& drift_keys() { return drift_keys_; }

 private:
  std::mutex mutex_;
  /// For each job, the hashes of those files' names and stamps.
  std::map<Job, std::set<uint64_t>> idle_files_;
  Instant latest_time_;
  KnownKeys drift_keys_;
};

}  // namespace kith::memory
