#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/language/time_resolve.h"
#include "core/language/wording.h"
#include "core/settings/settings.h"
#include "core/store/database.h"

namespace kith {

inline constexpr std::string_view kOwner = "owner";

/// What Kith knows of how a person is doing right now.
struct Presence {
  /// How many messages they have sent.
  int64_t turn = 0;
  std::optional<Instant> spoke_at;
  Language language = Language::en;
  std::optional<Instant> rest_since, rest_until;
  std::optional<Instant> crisis_at;
};

/// A line for the agent in this turn's context. Where room is short, lower ranks go first.
struct Note {
  enum class Rank { crisis, outcome, thread, manner, background };
  Rank rank = Rank::background;
  std::string text;
};
constexpr auto names_of(Note::Rank /*unused*/) { return names("crisis", "outcome", "thread", "manner", "background"); }

/// Where an agent's things are.
struct Places {
  /// The host's state folder.
  Path home;
  /// Kith's own folder for this agent.
  Path data;
  Path workspace;
};

/// One person at one instant, inside one transaction. Every rule takes this, so none reads a clock or rolls a die
/// of its own.
struct Scene {
  Scene(store::Database& db, const Places& places, std::string person, Instant now, const Zone& host_zone,
        uint64_t seed);

  store::Database& db;
  const Places& places;
  const std::string person;
  const Instant now;
  const Zone& host_zone;
  Random random;
  Settings settings;
  Presence presence;
  std::vector<Note> notes;
  /// Writes to files that only echo the database. They run once the transaction has committed.
  std::vector<std::function<void()>> afterwards;

  bool is_owner() const { return person == kOwner; }
  /// The agent's workspace for the owner. Other people's files stay out of it, since every session can read it.
  Path workspace() const;
  /// Whether the host has a route on which a message can reach them.
  bool reachable() const;
  const Zone& zone() const { return settings.zone; }
  LocalDay today() const { return zone().day(now); }
  Present present() const { return {now, zone(), settings.wakes, settings.sleeps}; }
  /// Whether they showed signs of self-harm within the last day.
  bool in_crisis() const { return presence.crisis_at && now < *presence.crisis_at + kCrisisCare; }
  static constexpr Hours kCrisisCare{24};

  std::string say(std::string_view entry, Blanks blanks = {}) const {
    return kith::say(presence.language, entry, blanks);
  }
  std::string say_time(Instant at) const { return kith::say_time(presence.language, zone(), at, now); }
  void note(Note::Rank rank, std::string_view entry, Blanks blanks = {}) {
    notes.push_back({rank, say(entry, blanks)});
  }

  Json load(std::string_view document) const;
  void save(std::string_view document, const Json& value);
  template <typename T>
  T load_as(std::string_view document) const {
    const Json value = load(document);
    return value.is_null() ? T() : value.get<T>();
  }
  /// Counts one more use today, unless that would pass the limit.
  bool take_allowance(std::string_view name, int limit);
  void save_presence();
  /// Takes the result of `check_settings`.
  void change_settings(const Json& changes);
};

}  // namespace kith
