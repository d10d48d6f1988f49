#include "core/features/memory/retirement.h"

#include <cmath>

#include "core/base/resources.h"
#include "core/language/phrases.h"

namespace kith::memory {
namespace {

/// Log odds. Retiring a true note costs far more than keeping an untrue one.
constexpr float kRetiresFrom = 1.25F;
constexpr float kUnsureFrom = -3;
constexpr float kPlainEndFrom = -1.5F;
/// How fast the bar rises with the logarithm of the store's size, up to `kLargeStore` notes: for a clash, for a note
/// that names half of the older one, and for any other.
constexpr float kRiseWithClash = 0.15F;
constexpr float kRiseIfNamed = 0.6F;
constexpr float kRiseOtherwise = 1.3F;
constexpr size_t kLargeStore = 100;
/// From this many notes on, two of them often look contradictory by chance, so only a stated change retires one.
constexpr size_t kStatedChangeNeededFrom = 10;
constexpr double kSameWords = 0.85;

constexpr float kDetailWeight = 0.8F;
constexpr float kTwoFindingsWeight = 0.15F;
constexpr float kShapeWeight = 0.3F;
constexpr float kTextWeight = 1.3F;

Features comparison_features(const Comparison& comparison) {
  Features features;
  features.add("bias", "");
  for (auto finding = comparison.findings.begin(); finding != comparison.findings.end(); ++finding) {
    features.add("finding", *finding);
    for (auto other = comparison.findings.begin(); other != finding; ++other)
      features.add(*finding, *other, kTwoFindingsWeight);
  }
  for (const auto& detail : comparison.details) features.add("detail", detail, kDetailWeight);
  std::string last = "^";
  std::string last_two;
  for (size_t i = 0; i <= comparison.shape.size(); ++i) {
    const std::string part = i < comparison.shape.size() ? comparison.shape[i] : "$";
    if (i > 0) features.add("shape " + last_two, part, kShapeWeight);
    features.add("shape " + last, part, kShapeWeight);
    last_two = last.append(" ").append(part);
    last = part;
  }
  return features;
}

Features with_text_features(Features features, const ParsedNote& newer) {
  features.add_text("text", newer.text, kTextWeight);
  return features;
}

float log_odds(const Features& features) {
  static const LinearModel model(resource("data/models/drift.bin"));
  const auto chances = model.probabilities(features);
  return std::log(chances[1] / chances[0]);
}

float threshold_for(const Comparison& comparison, size_t stored) {
  if (comparison.ends_it) return kPlainEndFrom;
  const float rise = comparison.clash                             ? kRiseWithClash
                     : comparison.older_named >= kSameMatterShare ? kRiseIfNamed
                                                                  : kRiseOtherwise;
  return kRetiresFrom + rise * std::log(static_cast<float>(std::min(stored, kLargeStore)));
}

/// Whether the score alone may decide. Otherwise the host's model judges the pair, or both notes stay.
bool is_beyond_doubt(const Comparison& comparison, const ParsedNote& older, const ParsedNote& newer, size_t stored) {
  if (comparison.by_chance || compare_people(older, newer) != People::same) return false;
  // "I cycle to work now" shares its words with "I work at the zoo", and says nothing of where the work is.
  if (phrase("memory.claim.commute").in(newer.text) && !phrase("memory.claim.commute").in(older.text) &&
      phrase("memory.claim.workplace").in(older.text))
    return false;
  if (stored < kStatedChangeNeededFrom) return true;
  const bool states_change =
      newer.has_cue(Cue::change) || newer.has_cue(Cue::now) || newer.has_cue(Cue::end) || newer.has_cue(Cue::over);
  return older.has_clear_opening && newer.has_clear_opening && older.subject == newer.subject &&
         (comparison.ends_it || (comparison.two_values && states_change));
}

/// What the pair is if it is no retirement.
Relation lesser_relation(const Comparison& comparison, float score) {
  if (!comparison.clash && comparison.older_repeated >= kSameWords)
    return comparison.newer_repeated >= kSameWords ? Relation::reinforces : Relation::refines;
  return comparison.likeness >= Likeness::kind && score >= kUnsureFrom ? Relation::unsure : Relation::unrelated;
}

}  // namespace

Features retirement_features(const Comparison& comparison, const ParsedNote& newer) {
  return with_text_features(comparison_features(comparison), newer);
}

// The model is linear, so the parts of a score add up.
float score_of_text(const ParsedNote& newer) { return log_odds(with_text_features({}, newer)); }

Judgement judge_pair(const ParsedNote& older, const ParsedNote& newer, float text_score, size_t stored) {
  if (older.speaker != newer.speaker || (older.vital && !newer.vital) ||
      compare_people(older, newer) == People::different)
    return {};
  const Comparison comparison = compare_notes(older, newer);
  if (comparison.likeness == Likeness::none) return {};
  const float score = text_score + log_odds(comparison_features(comparison));
  const Relation lesser = lesser_relation(comparison, score);
  const bool retires = lesser != Relation::reinforces && score >= threshold_for(comparison, stored) &&
                       is_beyond_doubt(comparison, older, newer, stored);
  return {retires ? Relation::supersedes : lesser, score};
}

std::vector<Judgement> judge_against(const std::vector<const ParsedNote*>& earlier, const ParsedNote& newer,
                                     size_t stored) {
  const float text_score = score_of_text(newer);
  std::vector<Judgement> judgements;
  std::multimap<float, size_t, std::greater<>> suspects;
  for (const ParsedNote* older : earlier) {
    judgements.push_back(judge_pair(*older, newer, text_score, stored));
    if (judgements.back().relation == Relation::supersedes)
      suspects.emplace(judgements.back().score, judgements.size() - 1);
  }
  const ParsedNote* first = nullptr;
  for (const auto& [score, at] : suspects) {
    // One note ends one matter. Any other that goes with it has to be about the same.
    const bool retires = !first || (compare_notes(*earlier[at], newer).clash &&
                                    compare_notes(*first, *earlier[at]).likeness == Likeness::word);
    if (!retires) judgements[at].relation = Relation::unsure;
    if (!first) first = earlier[at];
  }
  return judgements;
}

}  // namespace kith::memory
