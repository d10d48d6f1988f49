#pragma once

#include "core/features/memory/comparison.h"
#include "core/language/linear_model.h"

// A small linear model weighs what a comparison found, and the words of the newer note. The trainer and the engine
// both call these, so a change here, in parsed_note.cc or in comparison.cc needs `scripts/train`.
namespace kith::memory {

enum class Relation { unrelated, reinforces, refines, supersedes, unsure };
constexpr auto names_of(Relation /*unused*/) {
  return names("UNRELATED", "REINFORCES", "REFINES", "SUPERSEDES", "UNSURE");
}

enum class Standing { stands, supersedes };
constexpr auto names_of(Standing /*unused*/) { return names("stands", "supersedes"); }

/// All that the model sees of two notes.
Features retirement_features(const Comparison& comparison, const ParsedNote& newer);

struct Judgement {
  Relation relation = Relation::unrelated;
  /// The log odds that the newer note retires the older.
  float score = 0;
};

/// The part of a score that the newer note's words give, whichever note it is compared with.
float score_of_text(const ParsedNote& newer);
/// What `judge_against` says of one earlier note alone. Among several, only a `supersedes` can come out otherwise.
Judgement judge_pair(const ParsedNote& older, const ParsedNote& newer, float text_score, size_t stored);

/// How `newer` bears on each of `earlier`, which were picked from a store of `stored` notes. The more notes there are,
/// the likelier it is that one of them only looks contradicted, so the bar rises with their number.
std::vector<Judgement> judge_against(const std::vector<const ParsedNote*>& earlier, const ParsedNote& newer,
                                     size_t stored);

}  // namespace kith::memory
