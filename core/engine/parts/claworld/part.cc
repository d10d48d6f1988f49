#include "core/engine/tools.h"

namespace kith {

std::unique_ptr<Part> make_claworld(const Places& /*places*/, const Json& /*config*/) {
  return std::make_unique<Part>();
}
ToolFunctions claworld_tools() { return {}; }

}  // namespace kith
