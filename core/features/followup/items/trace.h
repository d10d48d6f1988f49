#pragma once

#include <functional>
#include <map>

#include "core/features/followup/items/ledger.h"

namespace kith::followup {

/// Has the ledger's changes written to the day's memory file, `memory/YYYY-MM-DD.md`, once they are committed.
void trace_changes(const Ledger& ledger);
/// Has the lines that `goes` picks taken out of every day's trace, once the transaction has committed.
void forget_traces(PersonContext& person, std::function<bool(std::string_view line)> goes);
/// Kith's block of each day that has one.
using Traces = std::map<std::string, std::string>;
Traces read_traces(const Path& workspace);
void write_traces(const Path& workspace, const Traces& traces);
/// Takes Kith's block out of every day's file.
void remove_traces(const Path& workspace);

}  // namespace kith::followup
