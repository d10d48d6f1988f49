#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/person/person_context.h"

// A boundary is a limit that the user has put on what Kith sends or says unasked. None of them applies to a reminder.
namespace kith {

/// Fewer messages, none for a while, none of one kind, none in certain hours, or nothing on one subject.
enum class BoundaryKind { fewer, pause, message_kind, hours, subject };
constexpr auto names_of(BoundaryKind /*unused*/) { return names("fewer", "pause", "message_kind", "hours", "subject"); }

struct Boundary {
  int64_t id = 0;
  BoundaryKind kind = BoundaryKind::fewer;
  Instant set_at;
  /// When it ends by itself. Without this it stands until it is lifted.
  std::optional<Instant> until;
  /// For `fewer`: at most `messages` in any `days` calendar days.
  int messages = 1;
  int days = 1;
  /// For `message_kind`: a greeting type such as `morning`, or `greeting`, `check_in` or `report` for all of those.
  std::string message_kind;
  /// For `hours`: the local times between which nothing is sent, on these days (1 is Monday).
  Minutes from{0}, to{0};
  std::vector<int> weekdays;
  /// For `subject`: the names that it goes by. The first is the one that is shown.
  Strings subject;

  std::string public_id() const { return "boundary_" + std::to_string(id); }
};
KITH_JSON(Boundary, id, kind, set_at, until, messages, days, message_kind, from, to, weekdays, subject)

struct StoredBoundaries {
  int64_t last_id = 0;
  std::vector<Boundary> all;
};
KITH_JSON(StoredBoundaries, last_id, all)
inline constexpr store::Document<StoredBoundaries> kBoundaries{"boundaries"};

/// The boundaries that stand now, the oldest first.
std::vector<Boundary> standing_boundaries(const PersonContext& person);

/// Whether the text is on a subject that the user has asked Kith never to bring up.
bool is_forbidden(const PersonContext& person, std::string_view text);

/// Whether Kith may bring the text up unasked: it is neither a forbidden subject nor the cause of a hard spell.
bool may_raise(const PersonContext& person, std::string_view text);

/// Whether the user has asked for no messages of this kind, such as `morning`, `greeting` or `check_in`.
bool is_unwanted_kind(const PersonContext& person, std::string_view message_kind);

}  // namespace kith
