#pragma once

#include "core/runtime/registry.h"

namespace kith {

/// When the user has a subject forgotten, erases it from what belongs to no feature: the messages that wait for the
/// reading, the journal, the record of sent messages and the record of the last turn.
void register_forgotten_subject(Registry& registry);

}  // namespace kith
