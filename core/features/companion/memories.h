#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/features/companion/bond.h"
#include "core/person/person_context.h"

// The memories that the user and the companion share, and the days that they celebrate.
namespace kith::companion {

enum class MemoryKind { joke, story, promise, gift, first, stress, comfort };
constexpr auto names_of(MemoryKind /*unused*/) {
  return names("joke", "story", "promise", "gift", "first", "stress", "comfort");
}

struct Memory {
  MemoryKind kind = MemoryKind::joke;
  std::string text;
  LocalDay day;
  /// A story has been asked about, or a promise kept.
  bool done = false;
  std::optional<LocalDay> recalled;
  /// The memory store holds this story too, so it goes when that note goes.
  bool has_note = false;
};
KITH_JSON(Memory, kind, text, day, done, recalled, has_note)

struct Occasion {
  /// The key under which it is recorded as celebrated, such as `7days` or `birthday:2027`.
  std::string key;
  std::string sentence;
  /// Whether the user's gift wishes are brought up on this day.
  bool with_gifts = false;

  /// A milestone comes once, so its key has no year.
  bool is_milestone() const { return !contains(key, ":"); }
};

struct Keepsakes {
  std::vector<Memory> memories;
  /// `firstPersonalShare`, `firstConflict` and `firstResolution`.
  std::map<std::string, LocalDay> firsts;
  std::map<std::string, LocalDay> celebrated;
  /// The birthday that was last given here, as `MM-DD`. `birthday_of` says whether it still holds.
  std::string birthday;

  Result<> add(MemoryKind kind, std::string_view text, LocalDay today);
  /// The memory that best matches the words, or null if none does.
  Memory* about(std::string_view folded, std::optional<MemoryKind> kind = std::nullopt);
  /// A memory worth bringing up now: one that the message touches on or, at the start of a conversation, a story or
  /// promise that is not yet done.
  const Memory* recall(const PersonContext& person, std::string_view folded, bool opening);
  /// The occasion that falls today and has not been celebrated yet.
  std::optional<Occasion> occasion(const PersonContext& person, const Bond& bond, bool romance,
                                   std::string_view birth_date) const;
  /// The memories in the form of ClawMate's `shared_memories.json`.
  Json describe(const Bond& bond) const;
};
KITH_JSON(Keepsakes, memories, firsts, celebrated, birthday)

/// `MM-DD`, if the message says when the writer's own birthday is.
std::optional<std::string> spoken_birthday(const PersonContext& person, std::string_view folded);

}  // namespace kith::companion
