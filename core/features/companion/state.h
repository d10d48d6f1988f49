#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/features/companion/notes.h"
#include "core/features/companion/persona.h"
#include "core/features/companion/profile.h"

namespace kith::companion {

enum class Greeting { morning, lunch, dinner, evening, random };
constexpr auto names_of(Greeting /*unused*/) { return names("morning", "lunch", "dinner", "evening", "random"); }
inline constexpr std::array kGreetings{Greeting::morning, Greeting::lunch, Greeting::dinner, Greeting::evening,
                                       Greeting::random};

struct Timing {
  /// Nothing until the user moves it.
  std::optional<Minutes> time;
  Minutes jitter{15};
};
KITH_JSON(Timing, time, jitter)

/// How many days the history of mood and warmth reaches back.
inline constexpr Days kHistorySpan{90};

/// One day: how many messages the user sent, how many of them were low or happy, and the warmth at its end.
struct DayTally {
  LocalDay day;
  int messages = 0, low = 0, happy = 0;
  double warmth = 1;
};
KITH_JSON(DayTally, day, messages, low, happy, warmth)

/// Companion mode for one person. Turning it off keeps all of this.
struct State {
  bool enabled = false;
  /// Seeds the random choices, so that planning a day twice gives the same plan. It is zero until the mode is first
  /// turned on.
  uint64_t seed = 0;
  std::string persona{kDefaultPersona};
  /// The user picked the persona, so their mood never changes it.
  bool chosen = false;
  bool romance = false, minor = false, in_soul = false;
  /// What the user likes to be called, or empty.
  std::string nickname;
  std::vector<Greeting> greetings;
  std::array<Timing, 4> timings;
  std::optional<Instant> notice_at;

  Bond bond;
  Profile profile;
  std::vector<MoodEntry> moods;
  MoodFollower drift;
  Conflict conflict;
  PersonaSigns persona_signs;
  /// The last day with a message. Earlier ones have a document of their own, which a turn then need not read.
  DayTally latest;
};
KITH_JSON(State, enabled, seed, persona, chosen, romance, minor, in_soul, greetings, timings, notice_at, bond, profile,
          moods, drift, conflict, latest, nickname, persona_signs)

/// The person's personas, as they were read before the transaction began.
struct LoadedPersonas {
  explicit LoadedPersonas(Transaction& /*tx*/) {}
  std::shared_ptr<const Personas> personas;
};

/// The state of the transaction's person as of today. Changes last once `save` is called.
class Companion : public State {
 public:
  explicit Companion(Transaction& tx);
  void save();

  int days_together() const { return seed == 0 ? 0 : bond.days_together(person.today()); }
  double warmth() const { return seed == 0 ? 1 : bond.warmth_on(person.today(), profile.sessions_a_week()); }
  double growth() const { return bond.growth_of(persona); }
  Language language() const { return person.presence.language; }
  int daily_limit() const { return greetings_a_day(bond.stage, warmth()); }
  const Personas& personas() const { return *tx.state<LoadedPersonas>().personas; }
  const Persona& active() const;
  std::string direction(std::string_view section) const { return active().text(language(), section); }
  Trait trait(Dimension dimension) const { return profile.trait(dimension, person.today()); }
  /// Whether the trait is really known, and is not just the value that every profile starts with.
  bool knows(const Trait& trait) const {
    return !trait.value.empty() && (profile.observations > 0 || trait.confidence != Confidence::low);
  }
  Keepsakes& keepsakes() const;
  /// The birthday, festival or milestone that is to be marked today and has not been.
  std::optional<Occasion> occasion() const;
  /// The newest shared memories of one kind that no boundary or hard spell rules out.
  Strings memories_to_raise(MemoryKind kind) const;
  /// What stresses and what comforts the user: what they have said, then the topics that go with their moods.
  Strings stresses() const;
  Strings comforts() const;
  /// A sentence for a model on each thing that is known of how the user likes to be talked to.
  Strings tastes() const;
  /// Every day up to today, from the first with a message that is within `kHistorySpan`.
  std::vector<DayTally> history() const;

  /// Counts a message of the user's, after it has changed the bond.
  void tally(Mood mood);
  /// Whether enough time has passed since the last poem, letter or other surprise to allow another.
  bool may_surprise() const;
  void record_surprise();
  void turn_on();
  /// Takes an id, a name, or `auto`.
  Result<> choose(std::string_view wanted);
  /// Has Kith's block in `SOUL.md` brought into line, once the change is committed.
  void update_soul();

  Transaction& tx;
  PersonContext& person;

 private:
  mutable std::shared_ptr<const Persona> active_;
  mutable std::optional<Keepsakes> keepsakes_;
};

inline Companion& companion_of(Transaction& tx) { return tx.state<Companion>(); }

void remove_soul_block(const Path& workspace);

}  // namespace kith::companion
