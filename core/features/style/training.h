#pragma once

#include <functional>
#include <optional>

#include "core/features/style/model.h"
#include "core/features/style/prompt.h"

// The loop that improves a prompt: generate, judge, keep the best, refine the weakest.
namespace kith::style {

inline constexpr int kDefaultRounds = 5;

struct Training {
  Prompt prompt;
  Strings dimensions{"sentence_length", "formality", "personalization",  "cta_style",
                     "structure",       "tone",      "greeting_pattern", "signoff_pattern"};
  /// Each round's score, or nothing for one that failed.
  std::vector<std::optional<int>> scores;
  std::optional<int> best_score, best_round;
};

/// Told of each round as it starts, and of the best score so far. False ends the run.
using Progress = std::function<bool(int round, std::optional<int> best)>;

/// If no round succeeds, the prompt is the measured one and has no score.
Training train(Model& model, const Strings& samples, const Measures& measures, int rounds, const Progress& progress);

}  // namespace kith::style
