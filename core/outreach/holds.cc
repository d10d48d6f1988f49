#include "core/outreach/holds.h"

#include "core/outreach/boundary_holds.h"
#include "core/outreach/silence.h"

namespace kith::outreach {
namespace {

constexpr Minutes kGapBetweenMessages{30};
constexpr Minutes kGreetingYieldsFor{45};
/// One hold can end inside another, as a rest may end in quiet hours. A chain longer than this is a cycle.
constexpr int kLongestChain = 12;

std::optional<Hold> night_hold(const PersonContext& person, Instant at) {
  const Settings& settings = person.settings;
  const Minutes clock = person.zone().clock(at);
  if (settings.quiet.holds(clock)) return Hold{Reason::quiet_hours, person.zone().next(settings.quiet.end, at)};
  if (settings.sleep().holds(clock)) return Hold{Reason::asleep, person.zone().next(settings.sleep().end, at)};
  if (person.presence.rest_until > at) return Hold{Reason::resting, person.presence.rest_until};
  return std::nullopt;
}

std::optional<Hold> check_in_hold(const PersonContext& person, const Proposal& proposal, Instant at) {
  const Zone& zone = person.zone();
  const LocalDay day = zone.day(at);
  const auto sent = person.db.value<int>(
      "SELECT count(*) FROM sends WHERE person = ? AND at >= ? AND purpose = 'check_in' AND outcome NOT IN ('failed', "
      "'lost')",
      person.id, zone.instant(day));
  if (sent >= person.settings.check_ins_a_day) return Hold{Reason::daily_limit, zone.instant(day + Days(1) + 9h)};
  // The spacing does not apply to asking again about the same matter, because the proposing feature paces that.
  const auto last = person.db.value<Instant>(
      "SELECT max(at) FROM sends WHERE person = ? AND at > ? AND purpose = 'check_in' AND outcome NOT IN ('failed', "
      "'lost') "
      "AND proposals ->> '$[0].subject' != ?",
      person.id, at - person.settings.check_in_spacing, proposal.subject);
  if (last) return Hold{Reason::spacing, *last + person.settings.check_in_spacing};
  return std::nullopt;
}

std::optional<Hold> courtesy_hold(const PersonContext& person, const Proposal& proposal, Instant at) {
  const Presence& presence = person.presence;
  if (presence.crisis_at && at < *presence.crisis_at + PersonContext::kCrisisCare) {
    return Hold{Reason::crisis, *presence.crisis_at + PersonContext::kCrisisCare};
  }
  if (presence.spoke_at && at < *presence.spoke_at + person.settings.conversation_gap) {
    return Hold{Reason::in_conversation, *presence.spoke_at + person.settings.conversation_gap};
  }
  if (proposal.purpose == Purpose::report) return std::nullopt;
  const auto last = person.db.value<Instant>(
      "SELECT max(at) FROM sends WHERE person = ? AND at > ? AND outcome NOT IN ('failed', 'lost') AND proposals ->> "
      "'$[0].subject' != ?",
      person.id, at - kGapBetweenMessages, proposal.subject);
  if (last) return Hold{Reason::spacing, *last + kGapBetweenMessages};
  if (proposal.purpose == Purpose::check_in) return check_in_hold(person, proposal, at);
  const auto coming = person.db.value<Instant>(
      "SELECT max(fire_at) FROM proposals WHERE consented AND fire_at BETWEEN ? AND ? AND +person = ? AND purpose != "
      "'greeting'",
      at, at + kGreetingYieldsFor, person.id);
  if (coming) return Hold{Reason::yielded, *coming + kGapBetweenMessages};
  return std::nullopt;
}

std::optional<Hold> hold_at(const PersonContext& person, const Proposal& proposal, Instant at) {
  if (proposal.purpose == Purpose::reminder && at <= proposal.due_at + kStillOnTime) return std::nullopt;
  if (auto bounded = boundary_hold(person, proposal, at)) return bounded;
  if (auto silent = silence_hold(person, proposal, at)) return silent;
  if (auto night = night_hold(person, at)) return night;
  return is_reminder(proposal.purpose) ? std::nullopt : courtesy_hold(person, proposal, at);
}

}  // namespace

std::optional<Hold> find_hold(const PersonContext& person, const Proposal& proposal) {
  if (proposal.expires_at && person.now > *proposal.expires_at) return Hold{Reason::stale};
  if (!proposal.consented) return Hold{Reason::no_consent};
  auto hold = hold_at(person, proposal, person.now);
  for (int link = 0; hold && link < kLongestChain; ++link) {
    if (!hold->until || (proposal.expires_at && hold->until > proposal.expires_at)) return Hold{hold->reason};
    const auto next = hold_at(person, proposal, *hold->until);
    if (!next) return hold;
    hold->until = next->until;
  }
  // The holds never end, as when quiet hours and sleep cover the whole day. A reminder is sent anyway, and anything
  // else is given up.
  return hold && !is_reminder(proposal.purpose) ? std::optional(Hold{hold->reason}) : std::nullopt;
}

std::optional<Hold> hold_until_next_time(const PersonContext& person, Proposers& proposers, const Proposal& proposal) {
  auto hold = find_hold(person, proposal);
  if (!hold || !hold->until || !is_reminder(proposal.purpose)) return hold;
  const auto next = proposers.next_named_time(proposal, person.now - kStillOnTime);
  if (!next) return hold;
  if (*next <= person.now) return std::nullopt;
  return Hold{hold->reason, std::min(hold->until, next)};
}

}  // namespace kith::outreach
