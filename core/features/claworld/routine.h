#pragma once

#include "core/features/claworld/stepwise.h"

namespace kith::claworld {

/// Deals with an event for a model that cannot call tools. The model is only asked whether a newcomer suits the
/// owner's goals. Whatever needs a decision or may be news goes to the owner in set words.
Result<> manage_by_routine(Runtime& runtime, const Account& account, const Event& event, const ToolRunner& run);

}  // namespace kith::claworld
