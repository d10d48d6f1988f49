#pragma once

#include "core/language/text.h"
#include "core/settings/settings.h"

namespace kith {

/// The settings that a message states for its writer, key by key, in their stored form.
Json spoken_settings(const Text& message, const Settings& current);

}  // namespace kith
