#include "core/features/claworld/feature.h"

#include "core/runtime/part.h"

namespace kith {
std::unique_ptr<Part> make_claworld(const Folders& folders, const Json& config);
ToolFunctions claworld_tools();
}  // namespace kith

namespace kith::claworld {

void register_feature(Runtime& runtime) {
  register_part(runtime, "claworld",
                make_claworld(runtime.folders(), runtime.config().value("claworld", Json::object())),
                {"/care claworld"});
  register_tools(runtime.registry(), claworld_tools());
}

}  // namespace kith::claworld
