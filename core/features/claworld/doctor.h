#pragma once

#include "core/features/claworld/client.h"

namespace kith::claworld {

/// Adds the doctor's findings on the connection, Kith's version, failed events and the files of `.claworld/`.
void examine_claworld(const Client& client, Findings& findings);

}  // namespace kith::claworld
