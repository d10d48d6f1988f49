#include <CLI/CLI.hpp>

#include "plugin/cli/shell.h"

namespace kith::cli {

void add_memory(CLI::App& /*app*/, Shell& /*shell*/) {}

}  // namespace kith::cli
