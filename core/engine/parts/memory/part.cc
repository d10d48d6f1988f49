#include "core/engine/tools.h"

namespace kith {

std::unique_ptr<Part> make_memory(const Places& /*places*/, const Json& /*config*/) { return std::make_unique<Part>(); }
ToolFunctions memory_tools() { return {}; }

}  // namespace kith
