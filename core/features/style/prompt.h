#pragma once

#include "core/features/style/measures.h"

namespace kith::style {

/// What a model is told so that it writes like the user.
struct Prompt {
  std::string instructions;
  Strings avoid;

  /// The Instructions and Avoid sections of a style file.
  std::string markdown() const;
  Prompt followed_by(const Prompt& more) const;
};

/// A prompt that is made from the measurements alone, without a model.
Prompt measured_prompt(const Measures& measures);
/// For a channel with no samples.
Prompt neutral_prompt();

}  // namespace kith::style
