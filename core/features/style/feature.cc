#include "core/features/style/feature.h"

#include "core/runtime/part.h"

namespace kith {
std::unique_ptr<Part> make_style(const Folders& folders, const Json& config);
ToolFunctions style_tools();
}  // namespace kith

namespace kith::style {

void register_feature(Runtime& runtime) {
  register_part(runtime, "style", make_style(runtime.folders(), runtime.config().value("style", Json::object())),
                {"/care style"});
  register_tools(runtime.registry(), style_tools());
}

}  // namespace kith::style
