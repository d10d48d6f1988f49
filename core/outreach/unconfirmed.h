#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/outreach/compose.h"

// Reminders that the host was given and has not confirmed. They are not sent again, since they may have arrived, so
// each is kept until the agent has been told of it, however long that takes.
namespace kith::outreach {

/// Notes the reminders among the pieces that are being handed over.
void await_confirmation(PersonContext& person, const std::vector<Piece>& pieces);
/// The host will not confirm them.
void doubt_delivery(PersonContext& person, const Strings& subjects);
/// They have arrived, will be sent again, or no longer matter.
void end_doubt(PersonContext& person, const Strings& subjects);

struct DoubtNote {
  ContextNote note;
  Strings subjects;
};

/// As many as one note holds, the oldest first.
std::optional<DoubtNote> doubt_note(PersonContext& person);
/// The note is in this turn's context. It stays for this turn, whose context may be asked for again.
void mark_told(PersonContext& person, const DoubtNote& told);

}  // namespace kith::outreach
