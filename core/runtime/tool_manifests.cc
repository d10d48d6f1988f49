#include "core/runtime/tool_manifests.h"

#include "core/base/resources.h"

namespace kith {

Result<> ToolManifest::check(const Json& args) const {
  if (!args.is_object()) return invalid("the arguments must be a JSON object");
  return schema ? schema->check(args) : Result<>();
}

const ToolManifest* find_tool_manifest(std::string_view name) {
  static const auto& tools = keep([] {
    std::map<std::string, ToolManifest, std::less<>> made;
    for (const auto& file : resources_under("manifest/tools/")) {
      const Json manifest = Json::parse(file.bytes);
      const Json& parameters = manifest.at("parameters");
      const std::string tool = manifest.at("name");
      made[tool] = {tool, manifest.at("callers").get<Role>(), manifest.value("every_turn", false),
                    parameters.is_object() ? std::optional(Schema(parameters)) : std::nullopt};
    }
    return made;
  }());
  const auto found = tools.find(name);
  return found == tools.end() ? nullptr : &found->second;
}

}  // namespace kith
