#pragma once

#include "core/features/claworld/stepwise.h"

namespace kith::claworld {

/// Deals with an event for a model that cannot call tools. Such a model cannot judge an event either, so it is not
/// asked, and nobody is approached. Whatever needs a decision or may be news goes to the owner in set words.
void manage_by_routine(Runtime& runtime, const Event& event, const ToolRunner& run);

}  // namespace kith::claworld
