#include "core/memory/retirement.h"

#include <cmath>

#include "core/base/resources.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/memory/index.h"

namespace kith::memory {
namespace {

/// Log odds. Retiring a true note costs far more than keeping an untrue one.
constexpr float kRetiresFrom = 1.5F;
constexpr float kConfirmsRuleFrom = 0;
constexpr float kDoubtedFrom = -1;
constexpr size_t kWeighedBytes = 600;

std::string weighed_text(std::string_view text) { return fold(statement(text)).substr(0, kWeighedBytes); }

Weighed read_note(std::string_view text) {
  const std::string folded = weighed_text(text);
  Weighed note{read_claim(text), values_in("memory.topic", folded), values_in("memory.cue", folded)};
  std::sort(note.topics.begin(), note.topics.end());
  return note;
}

void add_note(Features& features, const std::string& side, std::string_view text, const Weighed& note) {
  features.add_text(side, weighed_text(text), side == "new" ? 1 : 0.5F);
  for (const auto& cue : note.cues) features.add(side, "cue " + cue, 0.8F);
}

void add_pair(Features& features, const Weighed& older, const Weighed& newer, Relation by_rule) {
  const size_t words = shared_terms(older.claim.terms, newer.claim.terms);
  const std::string tie = std::string(shared_terms(older.topics, newer.topics) > 0 ? "topic" : "apart") +
                          std::to_string(std::min<size_t>(words, 2));
  features.add("pair", "bias");
  features.add("pair", tie);
  features.add("rule", name(by_rule));
  // A note that repeats most of the old one without ending it tends to add detail.
  const bool ends =
      has(newer.cues, "ended") || has(newer.cues, "changed") || older.claim.negative != newer.claim.negative;
  features.add(ends ? "repeats and ends" : "repeats",
               std::to_string(3 * words / std::max<size_t>(1, older.claim.terms.size())));
  if (older.claim.subject != newer.claim.subject) features.add("pair", "other subject");
  if (newer.claim.hedged) features.add("pair", "hedged");
  if (older.claim.negative != newer.claim.negative) features.add("negated", tie, 0.6F);
  for (const auto& cue : newer.cues) features.add(tie, cue, 0.5F);
  for (const auto& topic : older.topics) features.add(has(newer.topics, topic) ? "shared" : "left", topic, 0.4F);
}

float log_odds(const Features& features) {
  static const LinearModel model(resource("data/models/drift.bin"));
  const auto chances = model.probabilities(features);
  return std::log(chances[1] / chances[0]);
}

}  // namespace

Features retirement_features(std::string_view older, std::string_view newer) {
  const Weighed old_note = read_note(older);
  const Weighed new_note = read_note(newer);
  Features features;
  add_note(features, "old", older, old_note);
  add_note(features, "new", newer, new_note);
  add_pair(features, old_note, new_note, relate(old_note.claim, new_note.claim));
  return features;
}

Weighed weigh_note(std::string_view text) {
  Weighed note = read_note(text);
  Features as_older;
  Features as_newer;
  add_note(as_older, "old", text, note);
  add_note(as_newer, "new", text, note);
  note.as_older = log_odds(as_older);
  note.as_newer = log_odds(as_newer);
  return note;
}

Judgement judge_pair(const Weighed& older, const Weighed& newer) {
  const Relation relation = relate(older.claim, newer.claim);
  const bool by_rule = relation == Relation::supersedes;
  const bool tied =
      shared_terms(older.topics, newer.topics) > 0 || shared_terms(older.claim.terms, newer.claim.terms) > 0;
  const bool comparable = older.claim.subject == newer.claim.subject && (!older.claim.vital || newer.claim.vital);
  if (relation == Relation::reinforces || relation == Relation::refines || (!by_rule && !(tied && comparable)))
    return {relation};
  Features features;
  add_pair(features, older, newer, relation);
  const float score = older.as_older + newer.as_newer + log_odds(features);
  if (score >= (by_rule ? kConfirmsRuleFrom : kRetiresFrom)) return {Relation::supersedes, score, by_rule};
  return {by_rule || score >= kDoubtedFrom ? Relation::unsure : relation, score};
}

}  // namespace kith::memory
