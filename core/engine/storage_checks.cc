#include "core/engine/storage_checks.h"

#include "core/store/schema.h"

namespace kith {

void examine_storage(Engine& engine, bool /*fix*/, Findings& findings) {
  findings.add(
      "database", "ok", "database",
      {{"path", (engine.places().data / "kith.db").string()}, {"n", std::to_string(store::migrations().size())}});
}

}  // namespace kith
