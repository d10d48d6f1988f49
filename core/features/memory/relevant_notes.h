#pragma once

#include "core/features/memory/index.h"
#include "core/language/text.h"

namespace kith::memory {

/// Whether the message holds nothing but greetings, thanks and the like.
bool is_small_talk(const Text& message);

/// The notes that bear on a message, the most relevant first: by its words, by the people that it names, by the
/// notes' occasions, and by meaning. It reads a bounded number of rows, however much is stored.
std::vector<IndexedNote> relevant_notes(Index& index, const Text& message, const std::optional<Meaning>& meaning,
                                        Instant now);

}  // namespace kith::memory
