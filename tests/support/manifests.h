#pragma once

#include <map>

#include "core/base/json.h"
#include "core/base/resources.h"

namespace kith::test {

/// The schema of each tool's arguments.
inline std::map<std::string, Json> tool_schemas() {
  std::map<std::string, Json> all;
  for (const auto& file : resources_under("manifest/tools/")) {
    const Json tool = Json::parse(file.bytes);
    const Json& parameters = tool["parameters"];
    all[tool["name"]] = parameters.is_string() ? Json::parse(resource(parameters.get<std::string>())) : parameters;
  }
  return all;
}

/// A value that fits the schema. An object has its required members, or with `whole` all of them.
inline Json example_of(const Json& schema, bool whole = false) {
  if (schema.contains("enum")) return schema["enum"][0];
  const Json types = schema.value("type", Json("string"));
  const Json& type = types.is_array() ? types[0] : types;
  if (type == "string") return "tomorrow at 3";
  if (type == "boolean") return true;
  if (type == "array") return Json::array({example_of(schema.value("items", Json::object()), whole)});
  if (type != "object") return schema.value("minimum", Json(1));
  Json object = Json::object();
  const Json properties = schema.value("properties", Json::object());
  const Json required = schema.value("required", Json::array());
  for (const auto& entry : properties.items()) {
    if (whole || std::find(required.begin(), required.end(), entry.key()) != required.end())
      object[entry.key()] = example_of(entry.value(), whole);
  }
  return object;
}

}  // namespace kith::test
