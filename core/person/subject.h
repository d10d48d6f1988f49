#pragma once

#include <string_view>

#include "core/base/strings.h"

namespace kith {

/// Whether `text` speaks of a subject that goes by any of these names, such as "my ex" and "Tom". A name counts where
/// all of its telling words occur, in any form and order.
bool speaks_of(std::string_view text, const Strings& subject_names);

/// Whether a name that a model wrote is fit to be said back to the user: a short run of words with no link or sentence
/// in it, which takes a word from the user's message and adds only a few of its own.
bool is_grounded_name(std::string_view subject_name, std::string_view message);

}  // namespace kith
