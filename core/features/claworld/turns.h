#pragma once

#include "core/features/claworld/client.h"

namespace kith::claworld {

/// Runs the next Management or conversation turn that is due, and says whether there was one.
bool work_once(Client& client);

}  // namespace kith::claworld
