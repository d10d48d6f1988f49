#include "core/features/memory/feature.h"

#include "core/runtime/part.h"

namespace kith {
std::unique_ptr<Part> make_memory(const Folders& folders, const Json& config);
ToolFunctions memory_tools();
}  // namespace kith

namespace kith::memory {

void register_feature(Runtime& runtime) {
  register_part(runtime, "memory", make_memory(runtime.folders(), runtime.config().value("memory", Json::object())),
                {"/care note"});
  register_tools(runtime.registry(), memory_tools());
}

}  // namespace kith::memory
