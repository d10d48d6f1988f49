#pragma once

#include "core/language/text.h"
#include "core/person/settings.h"

namespace kith {

struct SpokenSettings {
  /// The settings that the message states for its writer, key by key, in their stored form.
  Json changes = Json::object();
  /// It asks for something that the rules could not account for in full, so there are no changes.
  bool handed_over = false;
  /// The writer seems to be in another time zone, but has not said that they want its time.
  bool travelling = false;
};

SpokenSettings read_settings(const Text& message, const Settings& current);
/// The changes alone.
Json spoken_settings(const Text& message, const Settings& current);

}  // namespace kith
