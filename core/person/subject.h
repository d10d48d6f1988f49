#pragma once

#include <string_view>

#include "core/base/strings.h"

namespace kith {

/// Whether `text` speaks of a subject that goes by any of these names, such as "my ex" and "Tom". A name counts where
/// all of its telling words occur, in any form and order.
bool speaks_of(std::string_view text, const Strings& subject_names);

}  // namespace kith
