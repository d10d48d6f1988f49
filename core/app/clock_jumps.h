#pragma once

#include "core/runtime/runtime.h"

namespace kith {

/// Notices that the clock has been set back, and brings what was dated while it ran ahead back to the present.
/// Otherwise messages would be held, and work put off, until that date came.
void mend_clock_jump(Runtime& runtime);

}  // namespace kith
