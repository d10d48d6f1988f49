#pragma once

#include <string_view>

#include "core/runtime/transaction.h"

namespace kith::companion {

/// Rules romance out if folded text says that its writer is under 18, whether or not companion mode is on.
/// Returns whether it does.
bool check_for_minor(Transaction& tx, std::string_view folded);

}  // namespace kith::companion
