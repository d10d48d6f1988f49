#pragma once

#include <string_view>

namespace kith::followup {

/// Whether the writer may be at risk of ending their life or harming themselves.
bool shows_crisis(std::string_view folded);

}  // namespace kith::followup
