#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/outreach/compose.h"
#include "core/outreach/outbox.h"

// The three transactions of a message: lease it, hand it over, and learn what became of it. The model is asked
// between the first two, with nothing locked.
namespace kith::outreach {

/// The messages that one job has reserved for itself while they are being worded.
struct Lease {
  std::string ticket;
  std::string code;
  std::vector<DueMessage> messages;
  std::optional<Completion> question;
  /// What the model is told about the user. The caller adds it, because building it needs the lock to be free.
  std::string brief;
};

/// Weighs all that is due, postpones what is held, and leases what goes: every due reminder, or else one other
/// message. A check-in takes with it a greeting that is due at about the same time. If the process dies, the lease runs
/// out and they are due again.
Lease lease_due(PersonContext& person, Proposers& proposers, const std::string& ticket);

/// Checks again what is still leased and still right, and records it as handed over. Nothing means silence.
std::optional<Send> hand_over(PersonContext& person, Proposers& proposers, const Lease& lease,
                              const std::optional<std::string>& answer);

/// A failure is tried again a few times. An uncertain delivery is not, since it may have arrived.
void report_outcome(PersonContext& person, Proposers& proposers, std::string_view ticket, Outcome outcome);

/// The host ran or lost a job without asking Kith. Postpones what was due, for longer each time.
void postpone_unclaimed(PersonContext& person);

}  // namespace kith::outreach
