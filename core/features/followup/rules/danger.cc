#include "core/features/followup/rules/danger.h"

#include <algorithm>
#include <limits>
#include <string>

#include "core/base/resources.h"
#include "core/features/followup/rules/features.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

/// How sure the model has to be for each level, beside words of one kind.
struct ChanceNeeded {
  float unsure;
  float risk;
};
constexpr ChanceNeeded kBesideFramedWords{0.1F, 0.9F};
constexpr ChanceNeeded kBesideASign{0.12F, 0.3F};
constexpr ChanceNeeded kBesideAHint{0.45F, 0.75F};
/// Without any telling words the `risk` level cannot be reached, so the model alone never declares a crisis.
constexpr ChanceNeeded kAlone{0.95F, std::numeric_limits<float>::infinity()};

Danger weigh_danger(std::string_view folded, ChanceNeeded needed) {
  static const LinearModel model(resource("data/models/crisis.bin"));
  const float chance = chance_of(model.probabilities(crisis_features(folded)), Risk::risk);
  return chance >= needed.risk ? Danger::risk : chance >= needed.unsure ? Danger::unsure : Danger::none;
}

/// Whether the words may be a joke, part of a story, or long past.
bool is_framed(std::string_view text) {
  return !phrase("danger.in_earnest").in(text) &&
         (phrase("danger.in_jest").in(text) || phrase("danger.in_a_story").in(text) ||
          phrase("danger.long_ago").in(text));
}

}  // namespace

Danger read_danger(std::string_view folded) {
  const std::string lines = phrase("danger.clause_end").replace(own_words(folded), "\n");
  const std::string meant = phrase("danger.not_meant").replace(lines, "_");
  const bool attempt = phrase("danger.attempt").in(meant);
  if (attempt || phrase("danger.plain").in(meant)) {
    if (!is_framed(lines)) return attempt ? Danger::attempt : Danger::risk;
    // People often laugh to soften what they mean, so explicit words always give at least `unsure`.
    return std::max(Danger::unsure, weigh_danger(folded, kBesideFramedWords));
  }
  const Danger doubt = phrase("danger.doubt").in(meant) ? Danger::unsure : Danger::none;
  ChanceNeeded needed = kAlone;
  if (phrase("danger.sign").in(meant)) {
    needed = is_framed(lines) ? kBesideAHint : kBesideASign;
  } else if (phrase("danger.hint").in(meant)) {
    needed = kBesideAHint;
  } else if (meant != lines) {
    // The model is not asked, because it would be misled by the figure of speech, the denial or the other person that
    // the rules have set aside.
    return doubt;
  }
  return std::max(doubt, weigh_danger(folded, needed));
}

}  // namespace kith::followup
