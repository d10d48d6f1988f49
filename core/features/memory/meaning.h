#pragma once

#include "core/features/memory/notebook.h"
#include "core/runtime/runtime.h"

// Finding notes by meaning, with the host's embedding provider. Without one, every function here finds nothing.
namespace kith::memory {

/// Asks the host, so call it with nothing locked. It asks nothing unless some note has been embedded.
std::optional<Meaning> meaning_of(Runtime& runtime, Notebook& notebook, std::string_view text,
                                  std::chrono::milliseconds timeout);

/// Embeds one batch of the notes that have no vector of the host's present model. Returns whether more are waiting.
bool embed_waiting_notes(Runtime& runtime, Notebook& notebook);

}  // namespace kith::memory
