#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace kith {

/// A file that is built into the library, named by its path in the repository.
struct Resource {
  std::string_view path;
  std::string_view bytes;
};

/// Defined by the source that `cmake/resources.cmake` writes.
std::span<const Resource> all_resources();
std::string_view resource(std::string_view path);
std::vector<Resource> resources_under(std::string_view prefix);

/// Makes a value that lives as long as the process. It is never destroyed, since a host may exit while one of its
/// threads is still inside Kith.
template <typename T>
const T& keep(T value) {
  return *new T(std::move(value));
}

}  // namespace kith
