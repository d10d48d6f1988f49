#include "core/outreach/boundary_holds.h"

#include "core/person/boundaries.h"

namespace kith::outreach {
namespace {

/// A greeting's subject holds its type, as in `greeting:morning:1`.
bool is_of_kind(const Proposal& proposal, std::string_view message_kind) {
  return name(proposal.purpose) == message_kind ||
         (proposal.purpose == Purpose::greeting && has(split(proposal.subject, ':'), message_kind));
}

/// When each message that the user did not ask for was sent, from `since` on. The latest is first.
std::vector<Instant> unasked_sends(const PersonContext& person, Instant since) {
  return person.db.column<Instant>(
      "SELECT at FROM sends WHERE person = ? AND at >= ? AND purpose IN ('report', 'check_in', 'greeting') AND outcome "
      "NOT IN ('failed', 'lost') ORDER BY at DESC",
      person.id, since);
}

std::optional<Hold> rate_hold(const PersonContext& person, const Proposal& proposal, const Boundary& limit,
                              Instant at) {
  const Zone& zone = person.zone();
  const LocalDay day = zone.day(at);
  const auto sent = unasked_sends(person, zone.instant(day - Days(limit.days - 1)));
  if (std::ssize(sent) >= limit.messages)
    return Hold{Reason::fewer_messages, zone.instant(zone.day(sent.at(limit.messages - 1)) + Days(limit.days) + 9h)};
  if (proposal.purpose != Purpose::greeting) return std::nullopt;
  // When the user allows only a few messages, a greeting must leave room for the check-ins that are planned.
  const auto planned = person.db.value<int>(
      "SELECT count(*) FROM proposals WHERE person = ? AND consented AND purpose = 'check_in' AND fire_at < ?",
      person.id, zone.instant(day + Days(limit.days)));
  if (std::ssize(sent) + planned.value_or(0) >= limit.messages) return Hold{Reason::fewer_messages};
  return std::nullopt;
}

std::optional<Hold> hours_hold(const Zone& zone, const Boundary& hours, Instant at) {
  const Minutes clock = zone.clock(at);
  if (hours.from != hours.to && !DailyWindow{hours.from, hours.to}.holds(clock)) return std::nullopt;
  // The small hours of a night shift belong to the day on which it began.
  const LocalDay began = zone.day(at) - Days(clock < hours.from ? 1 : 0);
  if (!hours.weekdays.empty() && !has(hours.weekdays, weekday_of(began))) return std::nullopt;
  return Hold{Reason::unwanted_hours, zone.next(hours.to, at)};
}

std::optional<Hold> hold_by(const PersonContext& person, const Proposal& proposal, const Boundary& boundary,
                            Instant at) {
  switch (boundary.kind) {
    case BoundaryKind::fewer: return rate_hold(person, proposal, boundary, at);
    case BoundaryKind::pause: return Hold{Reason::paused, boundary.until};
    case BoundaryKind::hours: return hours_hold(person.zone(), boundary, at);
    case BoundaryKind::message_kind:
      if (is_of_kind(proposal, boundary.message_kind)) return Hold{Reason::unwanted_kind, boundary.until};
      break;
    case BoundaryKind::subject: break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hold> boundary_hold(const PersonContext& person, const Proposal& proposal, Instant at) {
  if (is_reminder(proposal.purpose)) return std::nullopt;
  for (const Boundary& boundary : standing_boundaries(person)) {
    if (boundary.until && *boundary.until <= at) continue;
    if (auto hold = hold_by(person, proposal, boundary, at)) return hold;
  }
  return std::nullopt;
}

int unasked_messages_since(const PersonContext& person, Instant since) {
  return static_cast<int>(unasked_sends(person, since).size());
}

bool raises_forbidden_subject(const PersonContext& person, const Proposal& proposal, const Draft& draft) {
  if (is_reminder(proposal.purpose)) return false;
  // A check-in's brief holds the words that it came from, which may name what its text leaves unsaid.
  const std::string origin = proposal.purpose == Purpose::check_in ? draft.brief : "";
  return is_forbidden(person, join({draft.matter, draft.builtin, origin}, "\n"));
}

}  // namespace kith::outreach
