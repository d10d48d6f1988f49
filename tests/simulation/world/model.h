#pragma once

#include "tests/simulation/world/stage.h"

namespace kith::simulation {

/// What a model might answer to a `complete` request. It repeats the names that it is given, as a real one would, and
/// puts `leak` into whatever is meant for a person.
std::string model_answer(Stage& stage, const Json& request, const std::string& leak);

/// The answer to a reading. `manner` is `right`, `wrong`, `hostile` or `malformed`.
std::string reading_answer(Stage& stage, const std::string& prompt, const std::string& manner, Time now);

}  // namespace kith::simulation
