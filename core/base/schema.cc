#include "core/base/schema.h"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace kith {

struct Schema::Compiled {
  Json source;
  valijson::Schema schema;
};

namespace {

/// The most members that a list or an object may have where its schema states no limit.
constexpr size_t kMostMembers = 200'000;

std::string describe_schema(const Json& schema) {
  if (schema.contains("enum")) return "one of " + dump(schema["enum"]);
  std::string text = "of type " + replace_all(dump(schema.value("type", Json("any"))), "\"", "");
  if (schema.contains("minimum")) text += ", at least " + dump(schema["minimum"]);
  if (schema.contains("maximum")) text += ", at most " + dump(schema["maximum"]);
  if (schema.contains("minLength")) text += ", not empty";
  if (schema.contains("maxLength")) text += ", at most " + dump(schema["maxLength"]) + " characters long";
  if (schema.contains("maxItems")) text += ", with at most " + dump(schema["maxItems"]) + " items";
  return text;
}

std::string field_name(const Strings& path) { return path.empty() ? "the input" : join(path, "."); }

/// Words the validator's first finding, whose context is a path such as `<root>`, `[tags]`, `[0]`.
Error explain_finding(const valijson::ValidationResults::Error& finding, const Json* schema, const Json* value) {
  Strings path;
  for (size_t i = 1; i < finding.context.size(); ++i) {
    const std::string step = finding.context[i].substr(1, finding.context[i].size() - 2);
    path.push_back(shorten(step, 60));
    if (value->is_array() && schema->contains("items")) {
      value = &value->at(std::stoul(step));
      schema = &schema->at("items");
    } else if (schema->contains("properties") && schema->at("properties").contains(step)) {
      value = &value->at(step);
      schema = &schema->at("properties").at(step);
    } else {
      return {Code::invalid_argument, join(path, ".") + ": " + finding.description};
    }
  }
  const std::string prefix = path.empty() ? "" : join(path, ".") + ".";
  if (value->is_object() && schema->contains("properties")) {
    for (const auto& key : schema->value("required", Strings{})) {
      if (!value->contains(key)) return {Code::invalid_argument, prefix + key + " is required"};
    }
    for (const auto& entry : value->items()) {
      if (schema->at("properties").contains(entry.key())) continue;
      return {Code::invalid_argument, prefix + shorten(entry.key(), 60) + " is not a known field"};
    }
  }
  return {Code::invalid_argument, field_name(path) + " must be " + describe_schema(*schema)};
}

/// Sizes are checked before the validator runs. It stops counting characters at a NUL, and it keeps a finding for every
/// faulty member of a list, however long the list is.
Result<> check_sizes(const Json& schema, const Json& value, Strings& path) {
  if (!schema.is_object()) return {};
  const char* limit = value.is_string() ? "maxLength" : value.is_array() ? "maxItems" : nullptr;
  if (limit && schema.contains(limit) &&
      (value.is_string() ? count_characters(value.get_ref<const std::string&>()) : value.size()) > schema[limit])
    return fail(Code::too_large, field_name(path) + " must be " + describe_schema(schema));
  const char* each = value.is_array() ? "items" : "additionalProperties";
  if (!value.is_structured() || (!schema.contains(each) && !schema.contains("properties"))) return {};
  if (!schema.contains("maxItems") && value.size() > kMostMembers)
    return fail(Code::too_large, field_name(path) + " has more than " + std::to_string(kMostMembers) + " members");
  for (const auto& entry : value.items()) {
    const bool named = schema.contains("properties") && schema["properties"].contains(entry.key());
    if (!named && !schema.contains(each)) continue;
    path.push_back(shorten(entry.key(), 60));
    if (auto sized = check_sizes(named ? schema["properties"][entry.key()] : schema[each], entry.value(), path); !sized)
      return sized;
    path.pop_back();
  }
  return {};
}

}  // namespace

Schema::Schema(const Json& schema) {
  auto compiled = std::make_shared<Compiled>();
  compiled->source = schema;
  valijson::SchemaParser().populateSchema(valijson::adapters::NlohmannJsonAdapter(schema), compiled->schema);
  compiled_ = std::move(compiled);
}

Result<> Schema::check(const Json& value) const {
  Strings path;
  if (auto sized = check_sizes(compiled_->source, value, path); !sized) return sized;
  const valijson::adapters::NlohmannJsonAdapter target(value);
  valijson::Validator validator;
  if (validator.validate(compiled_->schema, target, nullptr)) return {};
  valijson::ValidationResults findings;
  validator.validate(compiled_->schema, target, &findings);
  return tl::unexpected(explain_finding(*findings.begin(), &compiled_->source, &value));
}

}  // namespace kith
