#pragma once

#include <vector>

#include "core/outreach/holds.h"

namespace kith::outreach {

/// How long the user has been away, and what Kith has sent them unasked in that time.
struct Silence {
  /// The time since their last message. It is zero if they have never written.
  Seconds length{0};
  /// When each unanswered check-in and greeting was sent, the oldest first.
  std::vector<Instant> unanswered;
};

/// During the user's turn, this is the silence that their message has just ended.
Silence current_silence(const PersonContext& person);

/// Thins out check-ins and greetings while they go unanswered: at most eight in ten days, at most two in the last five
/// of those, and then a rare one. Greetings thin out first, which leaves room to ask about what matters.
std::optional<Hold> silence_hold(const PersonContext& person, const Proposal& proposal, Instant at);

}  // namespace kith::outreach
