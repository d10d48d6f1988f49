#pragma once

#include "core/followup/ledger.h"

namespace kith::followup {

/// Has the ledger's changes written to the day's memory file, `memory/YYYY-MM-DD.md`, once they are committed.
void trace_changes(const Ledger& ledger);
/// Takes Kith's block out of every day's file.
void remove_traces(const Path& workspace);

}  // namespace kith::followup
