#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/language/time_resolve.h"
#include "core/language/wording.h"
#include "core/person/settings.h"
#include "core/store/documents.h"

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

/// A line for the agent in this turn's context. Where room is short, the ranks that are listed first are kept.
struct ContextNote {
  enum class Rank { crisis, outcome, thread, manner, background };
  Rank rank = Rank::background;
  std::string text;
};
constexpr auto names_of(ContextNote::Rank /*unused*/) {
  return names("crisis", "outcome", "thread", "manner", "background");
}

/// Where an agent's things are.
struct Folders {
  /// The host's state folder.
  Path home;
  /// Kith's own folder for this agent.
  Path data;
  Path workspace;

  /// The agent's workspace for the owner. Other people's files stay out of it, since every session can read it.
  Path workspace_of(std::string_view person_id) const;
};

/// The settings that the person has stated, by key.
inline constexpr store::Document<Json> kStatedSettings{"settings"};

/// One person at one instant, inside one transaction. Every rule takes this, so no rule reads a clock or makes random
/// numbers of its own.
struct PersonContext {
  PersonContext(store::Database& db, const Folders& folders, std::string person_id, Instant now, const Zone& host_zone,
                uint64_t seed);

  store::Database& db;
  const Folders& folders;
  const std::string id;
  const Instant now;
  const Zone& host_zone;
  Random random;
  Settings settings;
  Presence presence;
  std::vector<ContextNote> notes;
  /// Writes to files that only mirror the database. They run once the transaction has committed, outside the engine's
  /// lock and in the order of the commits. One that fails is logged, and does not fail the call.
  std::vector<std::function<void()>> effects;

  bool is_owner() const { return id == kOwner; }
  Path workspace() const { return folders.workspace_of(id); }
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
  void note(ContextNote::Rank rank, std::string_view entry, Blanks blanks = {}) {
    notes.push_back({rank, say(entry, blanks)});
  }

  // This person's documents. `load` gives a default value where `find` gives nothing.
  template <typename T>
  std::optional<T> find(store::Document<T> document) const {
    return store::find(db, id, document);
  }
  template <typename T>
  T load(store::Document<T> document) const {
    return store::load(db, id, document);
  }
  template <typename T>
  void save(store::Document<T> document, const typename store::Document<T>::Value& value) {
    store::save(db, id, document, value);
  }
  template <typename T>
  void erase(store::Document<T> document) {
    store::erase(db, id, document);
  }

  /// Counts one more use today, unless that would pass the limit.
  bool take_allowance(std::string_view name, int limit);
  void save_presence();
  /// Takes the result of `check_settings`.
  void change_settings(const Json& changes);
};

}  // namespace kith
