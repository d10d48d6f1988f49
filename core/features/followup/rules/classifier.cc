#include "core/features/followup/rules/classifier.h"

#include "core/base/resources.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

/// The probabilities that the model has to reach. An unwanted message is worse than a missed one, and closing a matter
/// wrongly is worst.
constexpr float kTrackedNeeds = 0.65F;
/// A bare question usually wants only an answer, and light good news needs no follow-up, so both need a higher
/// probability.
constexpr float kTrackedDespiteToneNeeds = 0.9F;
constexpr size_t kTimeSought = 2000;
constexpr float kPossibleRequest = 0.25F;

/// "Remind me to…" needs no model, unless it is denied, reported, or asks for something to be recalled now.
bool plainly_requests(std::string_view folded) {
  if (!phrase("request.plain").in(folded)) return false;
  return phrase("request.plain").in(phrase("request.not_one").replace(own_words(folded), " "));
}

bool says_in_own_words(std::string_view section, std::string_view folded) {
  return phrase(section).in(folded) && phrase(section).in(own_words(folded));
}

/// A request sends a message without consent to check-ins, so the text has to ask for something, or at least address
/// someone and name a time.
bool may_request(std::string_view folded) {
  const std::string text = phrase("request.not_one").replace(std::string(folded.substr(0, kTimeSought)), " ");
  if (phrase("cue.request").in(text)) return true;
  // Chinese has one word for "I" and "me", and "I have an exam at 3" addresses nobody.
  const bool addresses =
      phrase("request.addresses")
          .in(phrase("concern.topic").in(text) ? phrase("request.speaker").replace(text, " ") : text);
  return !phrase("request.refused").in(folded) && addresses &&
         (phrase("cue.ahead").in(text) || !find_times(text).empty());
}

}  // namespace

Classification classify_message(std::string_view folded) {
  static const LinearModel model(resource("data/models/routing.bin"));
  if (tokens(folded).empty()) return {};
  if (plainly_requests(folded) || changes_many_plans(folded)) return {Label::task};
  auto chances = model.probabilities(routing_features(folded));
  if (chance_of(chances, Label::task) > kPossibleRequest && !may_request(folded)) {
    // The model treats a date and an hour as signs of a request, but a message about an exam has them too.
    const bool dated_event = phrase("concern.topic").in(folded) && !phrase("cue.request").in(folded);
    const Label instead = dated_event ? Label::event : Label::casual;
    chances[static_cast<size_t>(instead)] += std::exchange(chances[static_cast<size_t>(Label::task)], 0);
  }
  const float tracked =
      chance_of(chances, Label::task) + chance_of(chances, Label::event) + chance_of(chances, Label::state);
  const bool glad = phrase("concern.glad").in(folded) && !phrase("concern.topic").in(folded);
  const float needs = glad || phrase("text.plain_question").in(folded) ? kTrackedDespiteToneNeeds : kTrackedNeeds;
  const Label label = tracked >= needs ? likeliest(chances, {Label::task, Label::event, Label::state})
                                       : likeliest(chances, {Label::casual, Label::mood, Label::parked});
  return {label, chance_of(chances, label)};
}

bool changes_many_plans(std::string_view folded) { return says_in_own_words("request.bulk_change", folded); }

bool speaks_of_plans(std::string_view folded) {
  return changes_many_plans(folded) || says_in_own_words("request.plans", folded);
}

bool might_request(std::string_view folded) {
  if (!phrase("request.likely").in(folded) || phrase("cue.recall").in(folded)) return false;
  return phrase("request.likely").in(phrase("request.not_one").replace(own_words(folded), " "));
}

Route route_of(Label label) {
  if (label == Label::casual) return Route::casual;
  return label == Label::mood || label == Label::parked ? Route::staged : Route::tracked;
}

std::optional<Kind> kind_of(Label label) {
  switch (label) {
    case Label::task: return Kind::delegated_task;
    case Label::event: return Kind::sensitive_event;
    case Label::state:
    case Label::mood: return Kind::watchful_state;
    case Label::parked: return Kind::parked_topic;
    case Label::casual: break;
  }
  return std::nullopt;
}

std::string_view without_timestamp(std::string_view message) {
  const auto stamp = phrase("text.timestamp").find(message);
  return trim(stamp ? message.substr(stamp->span.end) : message);
}

}  // namespace kith::followup
