#pragma once

#include <optional>
#include <string>

#include "core/outreach/outbox.h"

// What will hold a planned message when its time comes, in words for the user.
namespace kith::outreach {

std::string hold_text(const PersonContext& person, Reason reason, std::optional<Instant> until);

// These give an empty text if nothing will hold the message, provided that nothing changes until it is due.
std::string expected_hold(const PersonContext& person, Proposers& proposers, const Proposal& proposal);
std::string expected_hold(const PersonContext& person, Proposers& proposers, std::string_view subject);

}  // namespace kith::outreach
