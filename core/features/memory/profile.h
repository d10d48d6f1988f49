#pragma once

#include "core/features/memory/service.h"

// The profile is the weightiest notes, which the agent always has in view. A document caches it, together with the
// notes that other features ask for by tag, because a transaction may read no file.
namespace kith::memory {

/// The notes that are still true and weigh most, the weightiest first. A note and its copies appear once.
std::vector<IndexedNote> weightiest_notes(Index& index, size_t limit, Instant now);

/// Brings the cached document up to date with the files. It must be called outside a transaction.
void refresh_profile(Service& service, Runtime& runtime, const std::string& person_id);

/// Whether a note with these tags is one that other features ask for.
bool has_cached_tag(const Strings& tags);
/// The ids of the true notes that have this tag and came from this source.
Strings tagged_ids(const PersonContext& person, std::string_view tag, std::string_view source);

}  // namespace kith::memory
