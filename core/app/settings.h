#pragma once

#include "core/runtime/calls.h"

namespace kith {

/// "on" or "off", in the person's language.
std::string on_or_off(const PersonContext& person, bool on);
/// Such as "22:00–08:00".
std::string quiet_hours(const Settings& settings);

}  // namespace kith
