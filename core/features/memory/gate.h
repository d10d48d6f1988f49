#pragma once

#include "core/features/memory/recall.h"

// Whether what was recalled is enough to answer from.
namespace kith::memory {

enum class Weakness { weak_similarity, sparse_results, continuation_gap };
constexpr auto names_of(Weakness /*unused*/) { return names("weak_similarity", "sparse_results", "continuation_gap"); }

struct Retrieval {
  double similarity = 0;
  size_t count = 0;
  std::optional<double> confidence;
  /// The user is picking up an earlier conversation.
  bool continues = false;
};

struct Thresholds {
  double similarity = 0.72;
  size_t count = 5;
  double confidence = 0.65;
};

struct Verdict {
  double score = 0;
  std::vector<Weakness> weaknesses;
};

Verdict judge_retrieval(const Retrieval& retrieval, const Thresholds& thresholds);
/// For Kith's own results. One note that answers the question is enough, so the best stands for them all.
Verdict judge_hits(const std::vector<Hit>& hits, std::string_view query);

}  // namespace kith::memory
