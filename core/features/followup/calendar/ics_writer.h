#pragma once

#include <string>

#include "core/runtime/transaction.h"

namespace kith::followup {

struct ExportedPlans {
  std::string ics;
  size_t plans = 0;
};

/// The person's open plans as an RFC 5545 calendar.
ExportedPlans export_plans(Transaction& tx);

}  // namespace kith::followup
