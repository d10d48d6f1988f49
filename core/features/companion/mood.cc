#include "core/features/companion/mood.h"

#include "core/language/phrases.h"

namespace kith::companion {
namespace {

constexpr Hours kMoodLingers{36};
constexpr int kSignsToSwitch = 3;
constexpr int kTurnsBetweenSwitches = 8;
constexpr int kDaysOfSignsToOffer = 3;
constexpr int kTurnsBetweenConflicts = 50;

std::string persona_for(Mood mood) {
  if (is_low(mood)) return "gentle";
  return mood == Mood::happy ? "cheerful" : mood == Mood::teasing ? "tsundere" : "intellectual";
}

}  // namespace

Mood read_mood(std::string_view folded) {
  std::string own = phrase("companion.not_a_mood").replace(std::string(folded), " ");
  // In a joyful message, words about crying are not a sign of sadness, so they are removed.
  if (phrase("companion.joy").in(own)) own = phrase("companion.tears").replace(own, " ");
  return named<Mood>(value_in("companion.mood", own).value_or("neutral"));
}

std::optional<Mood> lingering_mood(const std::vector<MoodEntry>& log, Instant now) {
  for (auto entry = log.rbegin(); entry != log.rend() && now < entry->at + kMoodLingers && entry->mood != Mood::happy;
       ++entry) {
    if (entry->mood == Mood::sad || entry->mood == Mood::anxious) return entry->mood;
  }
  return std::nullopt;
}

std::optional<std::string> MoodFollower::follow(const std::string& current, Mood mood, bool stressful) {
  ++turns_since_switch;
  if (mood == Mood::neutral) return std::nullopt;
  std::string wanted = persona_for(mood);
  signs = wanted == leaning ? signs + 1 : 1;
  leaning = wanted;
  const int needed = is_low(mood) && stressful ? kSignsToSwitch - 1 : kSignsToSwitch;
  if (wanted == current || signs < needed || turns_since_switch < kTurnsBetweenSwitches) return std::nullopt;
  turns_since_switch = 0;
  return wanted;
}

std::optional<std::string> PersonaSigns::follow(std::string_view folded, LocalDay today) {
  auto persona = last_day == today ? std::nullopt : value_in("companion.persona_sign", folded);
  if (!persona) return std::nullopt;
  last_day = today;
  return ++days[*persona] == kDaysOfSignsToOffer ? persona : std::nullopt;
}

void Conflict::follow(std::string_view folded, bool upset) {
  ++turns_since;
  if (upset) {
    phase = Phase::none;
  } else if (phase == Phase::hurt) {
    phase = phrase("companion.apology").in(folded) ? Phase::repair : Phase::subdued;
  } else if (phase != Phase::none) {
    phase = phase == Phase::subdued ? Phase::repair : phase == Phase::repair ? Phase::closer : Phase::none;
  } else if (turns_since >= kTurnsBetweenConflicts && phrase("companion.rude").in(folded)) {
    phase = Phase::hurt;
    turns_since = 0;
  }
}

}  // namespace kith::companion
