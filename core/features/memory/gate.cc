#include "core/features/memory/gate.h"

#include "core/language/phrases.h"

namespace kith::memory {

Verdict judge_retrieval(const Retrieval& retrieval, const Thresholds& thresholds) {
  constexpr double kConfidenceShare = 0.7;
  const double plenty = std::min(1.0, static_cast<double>(retrieval.count) / static_cast<double>(thresholds.count));
  Verdict verdict{kConfidenceShare * retrieval.confidence.value_or(retrieval.similarity) +
                  (1 - kConfidenceShare) * plenty};
  if (retrieval.similarity < thresholds.similarity) verdict.weaknesses.push_back(Weakness::weak_similarity);
  if (retrieval.count < thresholds.count) verdict.weaknesses.push_back(Weakness::sparse_results);
  if (retrieval.continues && verdict.score < thresholds.confidence)
    verdict.weaknesses.push_back(Weakness::continuation_gap);
  return verdict;
}

Verdict judge_hits(const std::vector<Hit>& hits, std::string_view query) {
  Retrieval retrieval{.count = hits.size(), .continues = phrase("memory.continues").in(fold(query))};
  for (const Hit& hit : hits) {
    if (hit.note.status == Status::historical || hit.similarity <= retrieval.similarity) continue;
    retrieval.similarity = hit.similarity;
    retrieval.confidence = hit.similarity * hit.note.confidence;
  }
  return judge_retrieval(retrieval, {.count = 1});
}

}  // namespace kith::memory
