#pragma once

#include "core/base/strings.h"

namespace kith::style {

/// Model-written messages in many voices, in Chinese or in English: what the user's writing is told apart from.
const Strings& background(bool chinese);

}  // namespace kith::style
