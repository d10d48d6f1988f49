#pragma once

#include <iosfwd>

#include "core/base/files.h"

namespace kith::cli {

struct ReplayOptions {
  bool as_json = false;
  /// The shell command that answers completions. Without one the host has no model.
  std::string model_command;
  /// The shell command that answers embedding requests. Without one, notes are found by their words alone.
  std::string embed_command;
};

/// Runs the requests of `docs/cli.md`, one JSON object a line. Returns whether every line was accepted.
bool replay(const Path& home, std::istream& input, std::ostream& output, const ReplayOptions& options);

}  // namespace kith::cli
