#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/host.h"
#include "core/outreach/proposal.h"

namespace kith::outreach {

struct Piece {
  Proposal proposal;
  Draft draft;
};

/// One message for all the pieces, in built-in words. More than one are always reminders.
std::string builtin_text(const PersonContext& person, const std::vector<Piece>& pieces);

/// The question for the host's model, if these pieces are worded by one.
std::optional<Completion> wording_question(const PersonContext& person, const std::vector<Piece>& pieces,
                                           const std::string& voice);
/// Whether the model has used its way of saying that a check-in should not go.
bool model_skips(const Piece& piece, std::string_view answer);
/// The model's words if they pass the guard, keep to the language and name the matter.
std::optional<std::string> usable_wording(const PersonContext& person, const Piece& piece, std::string_view answer);

}  // namespace kith::outreach
