#pragma once

#include <optional>

#include "core/outreach/outbox.h"

namespace kith::outreach {

/// A reminder that is later than this has missed its time, and is no longer allowed to wake the user.
inline constexpr Hours kStillOnTime{1};

/// Why a proposal does not go now.
struct Hold {
  Reason reason;
  /// When all that holds it has passed. Nothing if it will not go at all.
  std::optional<Instant> until;
};

/// Nothing if it may go now. This is the one place that weighs consent, boundaries, silence, quiet hours, sleep, limits
/// and spacing.
std::optional<Hold> find_hold(const PersonContext& person, const Proposal& proposal);
/// The same, except that an occurrence which has missed its time waits no longer than until the next one.
std::optional<Hold> hold_until_next_time(const PersonContext& person, Proposers& proposers, const Proposal& proposal);

}  // namespace kith::outreach
