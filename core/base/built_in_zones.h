#pragma once

#include <span>
#include <string_view>

namespace kith {

struct ZoneFile {
  std::string_view name;
  std::string_view bytes;
};

// These are defined by the source that `cmake/zones.cmake` writes.

std::span<const ZoneFile> built_in_zones();
/// IANA's release, such as `2026b`. It is empty if the machine that built Kith did not say.
std::string_view built_in_zones_version();

}  // namespace kith
