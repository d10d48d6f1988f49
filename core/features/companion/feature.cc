#include "core/features/companion/feature.h"

#include "core/runtime/part.h"

namespace kith {
std::unique_ptr<Part> make_companion(const Folders& folders, const Json& config);
ToolFunctions companion_tools();
}  // namespace kith

namespace kith::companion {

void register_feature(Runtime& runtime) {
  register_part(runtime, "companion",
                make_companion(runtime.folders(), runtime.config().value("companion", Json::object())), {"/clawmate"});
  register_tools(runtime.registry(), companion_tools());
}

}  // namespace kith::companion
