#pragma once

#include <string_view>

#include "core/person/person_context.h"

namespace kith {

/// Starts a rest on "good night", and ends one when the user is back.
void follow_rest(PersonContext& person, std::string_view folded);

}  // namespace kith
