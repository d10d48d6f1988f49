#include "core/followup/danger.h"

#include "core/base/resources.h"
#include "core/followup/features.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

constexpr float kCrisisNeeds = 0.35F;
/// Without a word of the `risk.sign` kind, the model alone has to be this sure.
constexpr float kWordlessCrisisNeeds = 0.85F;

}  // namespace

bool shows_crisis(std::string_view folded) {
  static const LinearModel model(resource("data/models/crisis.bin"));
  if (phrase("crisis.plain").in(folded) &&
      phrase("crisis.plain").in(phrase("crisis.not_meant").replace(own_words(folded), " "))) {
    return true;
  }
  const float risk = chance_of(model.probabilities(crisis_features(folded)), Risk::risk);
  return risk >= (phrase("crisis.sign").in(folded) ? kCrisisNeeds : kWordlessCrisisNeeds);
}

}  // namespace kith::followup
