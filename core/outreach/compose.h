#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/host.h"
#include "core/outreach/proposal.h"

namespace kith::outreach {

/// A proposal whose time has come, with its draft.
struct DueMessage {
  Proposal proposal;
  Draft draft;
};

/// Whether every message has to be gentle: in a hard spell, and until the end of the day after a crisis hold.
bool needs_gentleness(const PersonContext& person);

/// One text for all the messages, in built-in words. Several are either all reminders, or a check-in and the greeting
/// that it stands in for.
std::string builtin_text(const PersonContext& person, const std::vector<DueMessage>& messages);

/// The question for the host's model, if these messages are worded by one.
std::optional<Completion> wording_question(const PersonContext& person, const std::vector<DueMessage>& messages,
                                           const std::string& voice);
/// Whether the model has used its way of saying that a check-in or a greeting should not go.
bool model_skips(const DueMessage& message, std::string_view answer);
/// The model's words if they pass the guard, keep to the language and name the matter. An unasked message must also
/// respect the user's boundaries, suit a hard time, and not repeat the last ones. `brief` is what the model was told
/// about the user, and `question` what it was asked.
std::optional<std::string> usable_wording(const PersonContext& person, const DueMessage& message,
                                          const Completion& question, std::string_view answer, std::string_view brief);

}  // namespace kith::outreach
