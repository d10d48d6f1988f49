#pragma once

#include <string_view>

#include "core/person/person_context.h"

namespace kith {

/// Starts a rest, during which messages are held, when the user says good night, and ends it when they are back.
void follow_rest(PersonContext& person, std::string_view folded);

}  // namespace kith
