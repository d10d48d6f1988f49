#pragma once

#include "core/engine/visit.h"

namespace kith {

// The sections of `kith_overview` that are about follow-ups and outreach.
Json today_section(Visit& visit);
Json followups_section(Visit& visit, size_t skip);
Json messages_section(Visit& visit);

}  // namespace kith
