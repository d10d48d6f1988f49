#pragma once

#include "core/features/style/measures.h"

namespace kith::style {

/// What to change in a draft so that it reads like the user, the weightiest first.
Strings advise(const Measures& user, const std::string& draft, Language language);

}  // namespace kith::style
