#pragma once

#include "core/runtime/runtime.h"

// Reads the owner's past conversations and memory files once, with their consent, and keeps the lasting facts. It
// changes none of what it reads, and sends no message.
namespace kith::history {

void register_history(Runtime& runtime);

}  // namespace kith::history
