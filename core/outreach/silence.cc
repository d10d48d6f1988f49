#include "core/outreach/silence.h"

#include <array>

namespace kith::outreach {
namespace {

/// The wait before another greeting, indexed by the number of unanswered messages. The last value applies to any higher
/// number. The third wait is short, because someone who writes every evening has two unanswered greetings by noon.
constexpr std::array<Hours, 8> kGreetingWaits{0h, 0h, 3h, 18h, 40h, Days(4), Days(10), Days(21)};
constexpr size_t kMostInTenDays = 8;
constexpr size_t kMostInFiveQuietDays = 2;
constexpr Days kTenDays{10};
constexpr Days kFiveDays{5};
constexpr Days kWaitAfterTenDays{7};

/// When the next message keeps the count within `most` in any `period`, counting only what was sent from `since` on.
Instant room_in_period(const std::vector<Instant>& sent, size_t most, Days period, Instant since) {
  if (sent.size() < most || sent[sent.size() - most] < since) return {};
  return sent[sent.size() - most] + period + 1min;
}

}  // namespace

Silence current_silence(const PersonContext& person) {
  const auto spoke_at = person.presence.spoke_at;
  return {.length = person.now - spoke_at.value_or(person.now),
          .unanswered = person.db.column<Instant>(
              "SELECT at FROM sends WHERE person = ? AND at > ? AND purpose IN ('check_in', 'greeting') AND outcome "
              "NOT IN ('failed', 'lost') ORDER BY at",
              person.id, spoke_at.value_or(Instant()))};
}

std::optional<Hold> silence_hold(const PersonContext& person, const Proposal& proposal, Instant at) {
  if (proposal.purpose != Purpose::check_in && proposal.purpose != Purpose::greeting) return std::nullopt;
  const std::vector<Instant> sent = current_silence(person).unanswered;
  if (sent.empty()) return std::nullopt;
  const Instant began = person.presence.spoke_at.value_or(sent.front());
  Instant earliest = std::max(room_in_period(sent, kMostInTenDays, kTenDays, began),
                              room_in_period(sent, kMostInFiveQuietDays, kFiveDays, began + kFiveDays));
  if (proposal.purpose == Purpose::greeting) {
    const Hours wait = kGreetingWaits.at(std::min(sent.size(), kGreetingWaits.size() - 1));
    earliest = std::max<Instant>(earliest, sent.back() + wait);
    if (at >= began + kTenDays) earliest = std::max<Instant>(earliest, sent.back() + kWaitAfterTenDays);
    // A greeting belongs to its time of day, so it is dropped and not put off.
    if (earliest > at) return Hold{Reason::silence};
  }
  return earliest > at ? std::optional(Hold{Reason::silence, earliest}) : std::nullopt;
}

}  // namespace kith::outreach
