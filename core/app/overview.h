#pragma once

#include "core/runtime/transaction.h"

namespace kith {

// The sections of `kith_overview` that are about the messages that are planned, sent or held.
Json today_section(Transaction& tx);
Json messages_section(Transaction& tx);

}  // namespace kith
