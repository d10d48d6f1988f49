#pragma once

#include "core/language/linear_model.h"
#include "core/memory/claim.h"

// Rules find the plain contradictions, and miss most others. A small linear model weighs their verdict with the words
// of both notes. The trainer and the engine both call these, so a change here needs `scripts/train`.
namespace kith::memory {

enum class Standing { stands, supersedes };
constexpr auto names_of(Standing /*unused*/) { return names("stands", "supersedes"); }

/// All that the model sees of two notes.
Features retirement_features(std::string_view older, std::string_view newer);

/// A claim with the part of the model's score that depends on it alone, so that comparing two is cheap.
struct Weighed {
  Claim claim;
  Strings topics, cues;
  float as_older = 0, as_newer = 0;
};

Weighed weigh_note(std::string_view text);

struct Judgement {
  Relation relation;
  /// The log odds that the newer note retires the older.
  float score = 0;
  /// The rules found a contradiction too, and not only the model.
  bool by_rule = false;
};

/// Notes that share neither a topic nor a word never retire one another, whatever cue words they hold.
Judgement judge_pair(const Weighed& older, const Weighed& newer);

}  // namespace kith::memory
