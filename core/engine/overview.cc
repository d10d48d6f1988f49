#include "core/engine/tools.h"

namespace kith {

ToolFunctions overview_tools() { return {}; }

}  // namespace kith
