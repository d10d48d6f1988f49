#include <CLI/CLI.hpp>

#include "plugin/cli/shell.h"

namespace kith::cli {

void add_style(CLI::App& /*app*/, Shell& /*shell*/) {}

}  // namespace kith::cli
