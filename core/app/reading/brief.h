#pragma once

#include <map>

#include "core/runtime/runtime.h"

namespace kith {

/// What the features know of a person, as text for a prompt.
struct Brief {
  std::string text;
  /// From each short id in the text, such as `p1`, to the id that it stands for. A model sees only the short ones,
  /// so it can name nothing that it was not shown.
  std::map<std::string, std::string> ids;
};

/// Asks every feature for its lines, and keeps of each section as many as its budget allows. Call it with nothing
/// locked. A feature that fails costs only its own lines.
Brief build_brief(Runtime& runtime, const BriefRequest& request);

}  // namespace kith
