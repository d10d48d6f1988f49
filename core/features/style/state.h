#pragma once

#include "core/features/style/fingerprint.h"
#include "core/features/style/shelf.h"

// What the database keeps about a person's styles, and the rules that change it.
namespace kith::style {

enum class Confidence { none, low, medium, high };
constexpr auto names_of(Confidence /*unused*/) { return names("none", "low", "medium", "high"); }

/// A run that is under way.
struct Run {
  std::string id;
  int round = 0;
  Instant seen_at;
};
KITH_JSON(Run, id, round, seen_at)

struct Channel {
  /// When samples were last handed in, even if none was of use.
  std::optional<Instant> looked_at;
  size_t samples = 0, words = 0;
  std::optional<int> best_score;
  /// The newest last.
  Strings raw_stamps;
  std::optional<Run> run;

  bool is_thin() const;
  Confidence confidence() const;
};
KITH_JSON(Channel, looked_at, samples, words, best_score, raw_stamps, run)

struct State {
  std::optional<bool> consent;
  /// The user's turn in which the agent was given the question.
  std::optional<int64_t> asked_in_turn;
  /// The same two, for keeping the user's messages to the agent.
  std::optional<bool> own_consent;
  std::optional<int64_t> own_asked_in_turn;
  std::map<std::string, Channel> channels;

  static State load(const PersonContext& person);
  void save(PersonContext& person) const;
};
KITH_JSON(State, consent, asked_in_turn, own_consent, own_asked_in_turn, channels)

/// All that a check needs.
struct Profile {
  Measures measures;
  Fingerprint fingerprint;
};
KITH_JSON(Profile, measures, fingerprint)
std::optional<Profile> load_profile(const PersonContext& person, const std::string& channel);

enum class Consent { given, refused, unasked };
/// Records an answer, if there is one. A yes that the agent passes on counts only if the user has spoken since it was
/// given the question; until then the result is `unasked`, which has the question put.
Consent take_answer(std::optional<bool>& consent, std::optional<int64_t>& asked_in_turn, const PersonContext& person,
                    std::optional<bool> answer, bool from_agent);
/// Takes the answer about sent messages. A no also withdraws the consent to keep messages to the agent.
Consent settle_consent(PersonContext& person, std::optional<bool> answer, bool from_agent);

/// Writes the style file, the profile and the records. Returns the insight of `style_trained_`.
std::string save_trained(PersonContext& person, const std::string& channel, const Profile& profile,
                         const Training& training);

enum class Lack { consent, samples, a_look };
/// Writes the neutral template, and the record of why, unless the channel has a learned style.
void save_neutral(PersonContext& person, const std::string& channel, Lack lack);

/// Removes the channel's style, samples and records.
void forget_channel(PersonContext& person, const std::string& channel);

}  // namespace kith::style
