#include "core/app/import/feature.h"

#include "core/runtime/part.h"

namespace kith {
ToolFunctions import_tools();
}  // namespace kith

namespace kith::importer {

void register_feature(Runtime& runtime) { register_tools(runtime.registry(), import_tools()); }

}  // namespace kith::importer
