#include "core/outreach/holds.h"

namespace kith::outreach {
namespace {

/// Later than this, a reminder has missed its named time and no longer has leave to wake anyone.
constexpr Hours kStillOnTime{1};
constexpr Minutes kGapBetweenMessages{30};
constexpr Minutes kGreetingYieldsFor{45};
/// Holds can chain, as from a rest into quiet hours into a daily limit. More links than this go round in a circle.
constexpr int kLongestChain = 12;

std::optional<Hold> night_hold(const Scene& scene, Instant at) {
  const Settings& settings = scene.settings;
  const Minutes clock = scene.zone().clock(at);
  if (settings.quiet.holds(clock)) return Hold{Reason::quiet_hours, scene.zone().next(settings.quiet.end, at)};
  if (settings.sleep().holds(clock)) return Hold{Reason::asleep, scene.zone().next(settings.sleep().end, at)};
  if (scene.presence.rest_until > at) return Hold{Reason::resting, scene.presence.rest_until};
  return std::nullopt;
}

std::optional<Hold> check_in_hold(const Scene& scene, const Proposal& proposal, Instant at) {
  const Zone& zone = scene.zone();
  const LocalDay day = zone.day(at);
  const auto sent = scene.db.value<int>(
      "SELECT count(*) FROM sends WHERE person = ? AND at >= ? AND purpose = 'check_in' AND outcome NOT IN ('failed', "
      "'lost')",
      scene.person, zone.instant(day));
  if (sent >= scene.settings.check_ins_a_day) return Hold{Reason::daily_limit, zone.instant(day + Days(1) + 9h)};
  // Asking again about one matter has a pace of its own, which the proposer keeps.
  const auto last = scene.db.value<Instant>(
      "SELECT max(at) FROM sends WHERE person = ? AND at > ? AND purpose = 'check_in' AND outcome NOT IN ('failed', "
      "'lost') "
      "AND proposals ->> '$[0].subject' != ?",
      scene.person, at - scene.settings.check_in_spacing, proposal.subject);
  if (last) return Hold{Reason::spacing, *last + scene.settings.check_in_spacing};
  return std::nullopt;
}

std::optional<Hold> courtesy_hold(const Scene& scene, const Proposal& proposal, Instant at) {
  const Presence& presence = scene.presence;
  if (presence.crisis_at && at < *presence.crisis_at + Scene::kCrisisCare) {
    return Hold{Reason::crisis, *presence.crisis_at + Scene::kCrisisCare};
  }
  if (presence.spoke_at && at < *presence.spoke_at + scene.settings.conversation_gap) {
    return Hold{Reason::in_conversation, *presence.spoke_at + scene.settings.conversation_gap};
  }
  if (proposal.purpose == Purpose::report) return std::nullopt;
  const auto last = scene.db.value<Instant>(
      "SELECT max(at) FROM sends WHERE person = ? AND at > ? AND outcome NOT IN ('failed', 'lost') AND proposals ->> "
      "'$[0].subject' != ?",
      scene.person, at - kGapBetweenMessages, proposal.subject);
  if (last) return Hold{Reason::spacing, *last + kGapBetweenMessages};
  if (proposal.purpose == Purpose::check_in) return check_in_hold(scene, proposal, at);
  const auto coming = scene.db.value<Instant>(
      "SELECT max(fire_at) FROM proposals WHERE consented AND fire_at BETWEEN ? AND ? AND +person = ? AND purpose != "
      "'greeting'",
      at, at + kGreetingYieldsFor, scene.person);
  if (coming) return Hold{Reason::yielded, *coming + kGapBetweenMessages};
  return std::nullopt;
}

std::optional<Hold> hold_at(const Scene& scene, const Proposal& proposal, Instant at) {
  if (proposal.purpose == Purpose::reminder && at <= proposal.due_at + kStillOnTime) return std::nullopt;
  if (auto night = night_hold(scene, at)) return night;
  return is_reminder(proposal.purpose) ? std::nullopt : courtesy_hold(scene, proposal, at);
}

}  // namespace

std::optional<Hold> find_hold(const Scene& scene, const Proposal& proposal) {
  if (proposal.expires_at && scene.now > *proposal.expires_at) return Hold{Reason::stale};
  if (!proposal.consented) return Hold{Reason::no_consent};
  auto hold = hold_at(scene, proposal, scene.now);
  for (int link = 0; hold && link < kLongestChain; ++link) {
    if (proposal.expires_at && hold->until > proposal.expires_at) return Hold{hold->reason};
    const auto next = hold_at(scene, proposal, *hold->until);
    if (!next) return hold;
    hold->until = next->until;
  }
  // Quiet hours and sleep cover the whole day. What the user asked for goes all the same.
  return hold && !is_reminder(proposal.purpose) ? std::optional(Hold{hold->reason}) : std::nullopt;
}

}  // namespace kith::outreach
