#pragma once

#include "core/features/claworld/client.h"

namespace kith::claworld {

/// `/care claworld`, which pauses or resumes reports and says whether they are being sent.
CommandReply claworld_command(const Client& client, Transaction& tx, std::string_view arguments);
/// The page's Claworld section.
Json claworld_page(const Client& client, const PageRequest& request);
/// A line for `/care status` if Kith has left Claworld to the official plugin, and otherwise nothing.
std::string status_line(const Client& client, const PersonContext& person);

}  // namespace kith::claworld
