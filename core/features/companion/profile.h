#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "core/features/companion/mood.h"
#include "core/person/person_context.h"

namespace kith::companion {

enum class Confidence { low, medium, high };
constexpr auto names_of(Confidence /*unused*/) { return names("low", "medium", "high"); }

/// What the user may correct.
enum class Dimension { verbosity, emoji, peak_hour, mood, interests, humor };
constexpr auto names_of(Dimension /*unused*/) {
  return names("verbosity", "emoji", "peak_hour", "mood", "interests", "humor");
}

struct Trait {
  std::string value;
  Confidence confidence = Confidence::low;

  /// Whether the trait has this value. A trait with low confidence matches nothing.
  bool is(std::string_view wanted) const { return confidence != Confidence::low && value == wanted; }
};

struct Interest {
  int mentions = 0, when_low = 0, when_happy = 0;
  LocalDay last_day;
};
KITH_JSON(Interest, mentions, when_low, when_happy, last_day)

/// Counts of how the user writes and when, never the words themselves. The traits are inferred from them.
struct Profile {
  int observations = 0, words = 0, characters = 0, with_emoji = 0, joking = 0, personal = 0, low = 0, happy = 0;
  int quick_replies = 0, replies = 0;
  /// How many conversations the user began, and how many began as an answer to a message of Kith's.
  int began = 0, answered = 0;
  std::array<int, 24> by_hour{}, low_by_hour{};
  std::array<int, 7> by_weekday{}, low_by_weekday{};
  std::vector<Instant> sessions;
  std::map<std::string, Interest> interests;
  std::map<std::string, std::string> corrections;

  /// Returns whether the message begins a conversation.
  bool observe(const PersonContext& person, const Text& message, Mood mood, bool deep);
  /// An error says what the dimension takes.
  Result<> correct(Dimension dimension, std::string_view value);

  Trait trait(Dimension dimension, LocalDay today) const;
  /// The most mentioned first. One that has not come up for 30 days is dormant.
  Strings topics(LocalDay today, bool dormant = false) const;
  /// The topics that have come up more than once in the mood that `count` counts.
  Strings topics_with(int Interest::*count, LocalDay today) const;
  /// `reserved` or `open`, by how often they say something personal.
  Trait openness() const;
  /// `leads` or `follows`, by who usually begins a conversation.
  Trait initiative() const;
  std::optional<double> sessions_a_week() const;
  bool stressful_day(LocalDay day) const;
  bool stressful_hour(Minutes clock) const;
  /// The five dimensions, as `user_profile.json` has them.
  Json describe(LocalDay today) const;
};
KITH_JSON(Profile, observations, words, characters, with_emoji, joking, personal, low, happy, quick_replies, replies,
          by_hour, low_by_hour, by_weekday, low_by_weekday, sessions, interests, corrections, began, answered)

/// An interest in the person's language. Words that are the user's own, and not one of Kith's topics, stay as they are.
std::string topic_name(const PersonContext& person, std::string_view topic);

}  // namespace kith::companion
