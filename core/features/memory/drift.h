#pragma once

#include <mutex>
#include <unordered_map>

#include "core/base/host.h"
#include "core/features/memory/jobs.h"

namespace kith::memory {

inline constexpr Days kDriftWindow{7};

struct Pair {
  StoredNote older, newer;
};

/// What each note has to share with another to be compared with it. Parsing a note costs far more than reading it, so
/// one review leaves these for the next. Texts and keys are kept only as hashes.
struct KnownKeys {
  std::mutex mutex;
  std::unordered_map<uint64_t, std::vector<uint64_t>> by_text;
};

/// A review holds every note at once, so this drops the fields that it does not read.
void keep_fields_for_drift(std::vector<StoredNote>& notes);

/// Compares the notes made from `since` on with those before them. A pair that `log` already holds is left alone,
/// which is what makes an undone retirement stay undone. Returns the few pairs most worth a model's opinion.
std::vector<Pair> review_drift(JobRun& run, Instant since, std::string_view log, KnownKeys& known_keys);

Completion drift_question(const std::vector<Pair>& pairs);
/// An answer that cannot be read changes nothing.
void settle_drift(JobRun& run, const std::vector<Pair>& pairs, std::string_view answer);

/// Retires or restores a note by hand, together with its origin and its copies. False if there is no such note.
bool revise(JobRun& run, std::string_view id, Status status);

}  // namespace kith::memory
