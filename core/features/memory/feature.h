#pragma once

#include "core/runtime/runtime.h"

// Memory keeps notes about the person in Markdown files, and brings them up when they matter.
namespace kith::memory {

void register_feature(Runtime& runtime);

}  // namespace kith::memory
