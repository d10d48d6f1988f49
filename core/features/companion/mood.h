#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace kith::companion {

enum class Mood { neutral, sad, anxious, tired, angry, happy, teasing, thoughtful };
constexpr auto names_of(Mood /*unused*/) {
  return names("neutral", "sad", "anxious", "tired", "angry", "happy", "teasing", "thoughtful");
}
constexpr bool is_low(Mood mood) { return mood >= Mood::sad && mood <= Mood::angry; }

Mood read_mood(std::string_view folded);

struct MoodEntry {
  Instant at;
  Mood mood = Mood::neutral;
  double warmth = 1;
};
KITH_JSON(MoodEntry, at, mood, warmth)

/// Sadness or worry of the last day and a half, unless the user has been happy since.
std::optional<Mood> lingering_mood(const std::vector<MoodEntry>& log, Instant now);

/// Follows the user's mood among the four mood personas, slowly enough not to flicker.
struct MoodFollower {
  std::string leaning;
  int signs = 0;
  int turns_since_switch = 100;

  /// The persona to switch to, if it is time. At an hour that is usually `stressful`, gentleness comes sooner.
  std::optional<std::string> follow(const std::string& current, Mood mood, bool stressful);
};
KITH_JSON(MoodFollower, leaning, signs, turns_since_switch)

/// Counts the days on which the user has asked for the manner of a persona that their mood alone never selects.
struct PersonaSigns {
  std::map<std::string, int> days;
  std::optional<LocalDay> last_day;

  /// The persona to offer. It is returned only once, on the day that the count first becomes high enough.
  std::optional<std::string> follow(std::string_view folded, LocalDay today);
};
KITH_JSON(PersonaSigns, days, last_day)

/// The companion's mild offence at rudeness, which always ends within a few messages.
struct Conflict {
  enum class Phase { none, hurt, subdued, repair, closer };

  Phase phase = Phase::none;
  int turns_since = 0;

  /// Updates the conflict for one message. If the user is really upset, it ends at once and none begins.
  void follow(std::string_view folded, bool upset);
};
constexpr auto names_of(Conflict::Phase /*unused*/) { return names("none", "hurt", "subdued", "repair", "closer"); }
KITH_JSON(Conflict, phase, turns_since)

}  // namespace kith::companion
