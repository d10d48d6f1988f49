#pragma once

#include <iosfwd>

#include "core/base/files.h"

namespace kith::cli {

/// Runs the requests of `docs/cli.md`, one JSON object a line. Returns whether every line was accepted.
bool replay(const Path& home, std::istream& input, std::ostream& output, bool as_json);

}  // namespace kith::cli
