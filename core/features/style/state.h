#pragma once

#include "core/features/style/fingerprint.h"
#include "core/features/style/style_files.h"
#include "core/runtime/transaction.h"

// What the database keeps about a person's styles, and the rules that change it.
namespace kith::style {

enum class Confidence { none, low, medium, high };
constexpr auto names_of(Confidence /*unused*/) { return names("none", "low", "medium", "high"); }

/// A training run that is under way.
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
  /// The time stamps in the names of its sample files, the newest last.
  Strings raw_stamps;
  std::optional<Run> run;

  bool is_thin() const;
  Confidence confidence() const;
};
KITH_JSON(Channel, looked_at, samples, words, best_score, raw_stamps, run)

/// Whether the user lets Kith read the messages that they sent to others, and keep those that they send to the agent.
/// Each is empty until they have answered.
struct State {
  std::optional<bool> consent, own_consent;
  /// Format 4 kept here the turn in which each question was put. `settle_consent` moves it to the `Question`.
  std::optional<int64_t> asked_in_turn, own_asked_in_turn;
  std::map<std::string, Channel> channels;
};
KITH_JSON(State, consent, asked_in_turn, own_consent, own_asked_in_turn, channels)
inline constexpr store::Document<State> kState{"style"};

/// What is needed to check a draft against a learned style.
struct Profile {
  Measures measures;
  Fingerprint fingerprint;
};
KITH_JSON(Profile, measures, fingerprint)
std::optional<Profile> load_profile(const PersonContext& person, const std::string& channel);

/// Changes the person's files once the transaction has committed. Such changes run in the order of their commits, so
/// a style that is being forgotten cannot be written back. If `work` fails, so does the call.
void change_files(Transaction& tx, std::function<void(const StyleFiles&)> work);

/// Stores the profile, and writes the style file and the records. Returns a sentence on what was learned.
std::string save_trained(Transaction& tx, const std::string& channel, const Profile& profile, const Training& training);

/// Why a channel has no learned style.
enum class NeutralCause { no_consent, no_samples, not_collected };
/// Writes the neutral template and a record of the cause, unless the channel has a learned style.
void save_neutral(Transaction& tx, const std::string& channel, NeutralCause cause);

/// Removes the channel's style, samples and records, and ends its training run.
void forget_channel(Transaction& tx, const std::string& channel);

}  // namespace kith::style
