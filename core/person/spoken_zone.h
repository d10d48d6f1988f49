#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/language/phrases.h"

namespace kith {

/// The zone that folded text names: an IANA name, an offset, or else a place. Of "from London to Berlin", Berlin.
std::optional<std::string> spoken_zone(std::string_view folded);
/// The zone that folded text asks for, or gives as the place where its writer lives or now is.
std::optional<std::string> stated_zone(std::string_view folded);
/// The zone of a place that comes straight after a match of `lead`.
std::optional<std::string> zone_after(const Pattern& lead, std::string_view folded);

}  // namespace kith
