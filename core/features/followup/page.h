#pragma once

#include "core/runtime/calls.h"

namespace kith::followup {

/// Registers the page's list of follow-ups.
void register_page_section(Registry& registry);

}  // namespace kith::followup
