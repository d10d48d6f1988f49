#pragma once

#include "core/runtime/runtime.h"

namespace kith {

/// Whether the operator and the person both let a model read the person's words in the background.
inline bool reading_is_on(const Runtime& runtime, const PersonContext& person) {
  return person.settings.allows_reading && runtime.config().value("/reading/enabled"_json_pointer, true);
}

}  // namespace kith
