#pragma once

#include <string_view>

#include "core/person/person_context.h"

namespace kith::companion {

/// Rules romance out if folded text says that its writer is under 18, whether or not companion mode is on.
void hear_age(PersonContext& person, std::string_view folded);

}  // namespace kith::companion
