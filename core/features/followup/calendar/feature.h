#pragma once

#include "core/runtime/runtime.h"

namespace kith::followup {

/// Registers `kith_calendar`, `/care calendar` and the upkeep of calendars.
void register_calendars(Runtime& runtime);

}  // namespace kith::followup
