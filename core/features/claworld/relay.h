#pragma once

#include "core/features/claworld/client.h"

namespace kith::claworld {

/// Registers `claworld_relay`, through which the adapter that holds the socket reaches the engine.
void add_relay_tool(const std::shared_ptr<Client>& client);

}  // namespace kith::claworld
