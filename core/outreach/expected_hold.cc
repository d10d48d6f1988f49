#include "core/outreach/expected_hold.h"

#include <algorithm>

#include "core/outreach/holds.h"

namespace kith::outreach {

std::string hold_text(const PersonContext& person, Reason reason, std::optional<Instant> until) {
  const std::string why = person.say("why." + name(reason));
  return until ? person.say("care.why.until", {{"reason", why}, {"when", person.say_time(*until)}}) : why;
}

std::string expected_hold(const PersonContext& person, Proposers& proposers, const Proposal& proposal) {
  const PersonContext then(person.db, person.folders, person.id, std::max(person.now, proposal.due_at),
                           person.host_zone, 0);
  const auto hold = hold_until_next_time(then, proposers, proposal);
  return hold ? hold_text(person, hold->reason, hold->until) : "";
}

std::string expected_hold(const PersonContext& person, Proposers& proposers, std::string_view subject) {
  const auto planned = read_proposals(
      person.db.query(std::string(kProposalColumns) + "WHERE person = ? AND subject = ?", person.id, subject));
  return planned.empty() ? "" : expected_hold(person, proposers, planned.front());
}

}  // namespace kith::outreach
