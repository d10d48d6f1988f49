#pragma once

#include <string>

#include "core/language/text.h"

namespace kith {

/// A change's summary as the user reads it: in `language`, whichever language it was written in, and with settings
/// under their names. The user's own words in it stay as they are. So does a summary that `data/journal-lines.txt` does
/// not describe, such as one that an earlier version worded differently.
std::string reword_summary(Language language, std::string_view summary);

}  // namespace kith
