#pragma once

#include "core/person/boundaries.h"
#include "core/runtime/registry.h"

// The changes that set and lift a boundary.
namespace kith {

/// A boundary as a reader states it. What is left out takes its usual value.
struct SetBoundary {
  static constexpr std::string_view kType = "boundary";
  BoundaryKind kind = BoundaryKind::fewer;
  /// How long it lasts, counted from the user's message.
  std::optional<double> for_days;
  /// For `fewer`, the most messages allowed. Without it, the user is asking for fewer than they get now.
  std::optional<int> messages;
  int per_days = 1;
  std::string message_kind;
  /// Local times, as `HH:MM`. Without them, `hours` covers the whole of each of its `weekdays`.
  std::string from, to;
  std::vector<int> weekdays;
  Strings subject;
};
KITH_JSON(SetBoundary, kind, for_days, messages, per_days, message_kind, from, to, weekdays, subject)

struct LiftBoundary {
  static constexpr std::string_view kType = "boundary_lift";
  std::string id;
};
KITH_JSON(LiftBoundary, id)

void register_boundary_changes(Registry& registry);

/// One sentence that says what the boundary does.
std::string describe_boundary(const PersonContext& person, const Boundary& boundary, Language language);

}  // namespace kith
