#include "core/engine/tools.h"

namespace kith {

std::unique_ptr<Part> make_style(const Places& /*places*/, const Json& /*config*/) { return std::make_unique<Part>(); }
ToolFunctions style_tools() { return {}; }

}  // namespace kith
