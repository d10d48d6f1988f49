#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/outreach/compose.h"

// Reminders that the host was given and has not confirmed. They are not sent again, since they may have arrived, so
// each is kept until the agent has been told of it, however long that takes.
namespace kith::outreach {

/// Notes the reminders among the messages that are being handed over.
void await_confirmation(PersonContext& person, const std::vector<DueMessage>& messages);
/// Records that the host will not confirm these reminders.
void mark_unconfirmed(PersonContext& person, const Strings& subjects);
/// Drops these reminders from the list, because they have arrived, will be sent again, or no longer matter.
void clear_unconfirmed(PersonContext& person, const Strings& subjects);

struct UnconfirmedNote {
  ContextNote note;
  Strings subjects;
};

/// As many as one note holds, the oldest first.
std::optional<UnconfirmedNote> unconfirmed_note(PersonContext& person);
/// The note is in this turn's context. It stays for this turn, whose context may be asked for again.
void mark_told(PersonContext& person, const UnconfirmedNote& told);

}  // namespace kith::outreach
