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

/// One text for all the messages, in built-in words. More than one are always reminders.
std::string builtin_text(const PersonContext& person, const std::vector<DueMessage>& messages);

/// The question for the host's model, if these messages are worded by one.
std::optional<Completion> wording_question(const PersonContext& person, const std::vector<DueMessage>& messages,
                                           const std::string& voice);
/// Whether the model has used its way of saying that a check-in should not go.
bool model_skips(const DueMessage& message, std::string_view answer);
/// The model's words if they pass the guard, keep to the language and name the matter.
std::optional<std::string> usable_wording(const PersonContext& person, const DueMessage& message,
                                          std::string_view answer);

}  // namespace kith::outreach
