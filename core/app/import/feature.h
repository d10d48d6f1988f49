#pragma once

#include "core/runtime/runtime.h"

// The importer brings over what ClawMate and OpenClaw Continuity stored.
namespace kith::importer {

void register_feature(Runtime& runtime);

}  // namespace kith::importer
