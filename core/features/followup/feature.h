#pragma once

#include "core/runtime/runtime.h"

// Follow-up keeps reminders, and asks about the events and troubles that the user has mentioned.
namespace kith::followup {

void register_feature(Runtime& runtime);

}  // namespace kith::followup
