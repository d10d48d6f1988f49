#pragma once

#include <optional>
#include <string>

#include "core/base/schema.h"
#include "core/runtime/caller.h"

namespace kith {

/// A file of `manifest/tools/`: who may call a tool, and with which arguments.
struct ToolManifest {
  std::string name;
  Role least_role;
  /// A host calls it on every turn, so for a group or a stranger it gives an empty result instead of an error.
  bool for_anyone;
  /// Nothing for a tool that checks its own arguments.
  std::optional<Schema> schema;

  Result<> check(const Json& args) const;
};

const ToolManifest* find_tool_manifest(std::string_view name);

}  // namespace kith
