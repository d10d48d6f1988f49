#include "core/store/schema.h"

#include "core/base/resources.h"

namespace kith::store {

std::vector<std::string_view> migrations() {
  std::vector<std::string_view> scripts;
  for (const auto& script : resources_under("core/store/migrations/")) scripts.push_back(script.bytes);
  return scripts;
}

}  // namespace kith::store
