#pragma once

#include "tests/simulation/world/stage.h"

namespace kith::simulation {

/// What a model might answer to a `complete` request. It repeats the names that it is given, as a real one would, and
/// puts `leak` into whatever is meant for a person.
std::string model_answer(Stage& stage, const Json& request, const std::string& leak);

}  // namespace kith::simulation
