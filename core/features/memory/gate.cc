#include "core/features/memory/gate.h"

#include "core/language/phrases.h"

namespace kith::memory {

Verdict judge_retrieval(const Retrieval& retrieval, const Bars& bars) {
  constexpr double kConfidenceShare = 0.7;
  const double plenty = std::min(1.0, static_cast<double>(retrieval.count) / static_cast<double>(bars.count));
  Verdict verdict{kConfidenceShare * retrieval.confidence.value_or(retrieval.similarity) +
                  (1 - kConfidenceShare) * plenty};
  if (retrieval.similarity < bars.similarity) verdict.doubts.push_back(Doubt::weak_similarity);
  if (retrieval.count < bars.count) verdict.doubts.push_back(Doubt::sparse_results);
  if (retrieval.continues && verdict.score < bars.confidence) verdict.doubts.push_back(Doubt::continuation_gap);
  return verdict;
}

Verdict judge_hits(const std::vector<Hit>& hits, std::string_view query) {
  Retrieval retrieval{.count = hits.size(), .continues = phrase("memory.continues").in(fold(query))};
  for (const Hit& hit : hits) {
    if (hit.card.status == Status::historical || hit.similarity <= retrieval.similarity) continue;
    retrieval.similarity = hit.similarity;
    retrieval.confidence = hit.similarity * hit.card.confidence;
  }
  return judge_retrieval(retrieval, {.count = 1});
}

}  // namespace kith::memory
