#pragma once

#include <optional>
#include <string>

#include "core/base/json.h"
#include "core/language/text.h"

// Settings as the user reads them. The journal and the prompts keep the keys, as `settings_line` writes them.
namespace kith {

/// The schema of each setting, by its key.
const Json& setting_schemas();

/// Such as "Time zone → Asia/Tokyo; Ask how things went → on".
std::string settings_in_words(Language language, const Json& settings);

/// The settings of which `settings_line` made this text. Nothing if it is other text.
std::optional<Json> read_settings_line(std::string_view line);

}  // namespace kith
