#pragma once

#include "core/runtime/runtime.h"

namespace kith {

/// Whether the operator and the person both let a model read the person's words in the background.
inline bool reading_is_on(const Runtime& runtime, const PersonContext& person) {
  const auto options = runtime.config().find("reading");
  return person.settings.allows_reading && (options == runtime.config().end() || options->value("enabled", true));
}

}  // namespace kith
