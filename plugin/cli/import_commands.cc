#include "plugin/cli/shell.h"

namespace kith::cli {

void add_import(CLI::App& /*app*/, Shell& /*shell*/) {}

}  // namespace kith::cli
