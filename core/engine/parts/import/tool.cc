#include "core/engine/tools.h"

namespace kith {

ToolFunctions import_tools() { return {}; }

}  // namespace kith
