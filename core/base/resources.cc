#include "core/base/resources.h"

#include "core/base/result.h"

namespace kith {

std::string_view resource(std::string_view path) {
  for (const auto& candidate : all_resources()) {
    if (candidate.path == path) return candidate.bytes;
  }
  throw Failure(Code::internal, std::string(path) + " is not built in");
}

std::vector<Resource> resources_under(std::string_view prefix) {
  std::vector<Resource> found;
  for (const auto& candidate : all_resources()) {
    if (candidate.path.starts_with(prefix)) found.push_back(candidate);
  }
  return found;
}

}  // namespace kith
