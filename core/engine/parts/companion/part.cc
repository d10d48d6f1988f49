#include "core/engine/tools.h"

namespace kith {

std::unique_ptr<Part> make_companion(const Places& /*places*/, const Json& /*config*/) {
  return std::make_unique<Part>();
}
ToolFunctions companion_tools() { return {}; }

}  // namespace kith
