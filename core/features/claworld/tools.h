#pragma once

#include "core/features/claworld/client.h"

namespace kith::claworld {

/// The tools that a Management turn may call.
Strings management_tools();
/// Runs a tool for the Management turn of this event. A refusal is a result too.
Json act_for_event(const Client& client, int64_t event, const std::string& tool, const Json& args);

/// Registers every Claworld tool except the host's `claworld_relay`.
void add_tools(const std::shared_ptr<Client>& client);

}  // namespace kith::claworld
