#pragma once

#include "core/features/memory/service.h"

// Where there are no embeddings, a note is found by the occasions on which it matters. The reading writes them for the
// notes that it keeps. This job has the model write them for the notes that came another way.
namespace kith::memory {

/// Whether the note is meant to last, is still true and has no `occasions` field.
bool lacks_occasions(const StoredNote& note, Instant now);

/// Asks the model once, about the most important notes that lack them, and plans the job again if more are left. An
/// answer that cannot be read changes nothing. Call it with nothing locked.
void write_occasions(Service& service, Runtime& runtime, const std::string& person_id);

}  // namespace kith::memory
