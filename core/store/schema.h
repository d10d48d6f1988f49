#pragma once

#include <string_view>
#include <vector>

#include "core/store/documents.h"

namespace kith::store {

/// The scripts of `core/store/migrations/`, in order. A released one never changes.
std::vector<std::string_view> migrations();

}  // namespace kith::store
