#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kith {

/// The zone that folded text names: an IANA name, an offset, or else a place. Of "from London to Berlin", Berlin.
std::optional<std::string> spoken_zone(std::string_view folded);

}  // namespace kith
