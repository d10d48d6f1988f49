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
  const bool too_large = contains(finding.description, "no more than");
  return {too_large ? Code::too_large : Code::invalid_argument,
          (path.empty() ? "the input" : join(path, ".")) + " must be " + describe_schema(*schema)};
}

}  // namespace

Schema::Schema(const Json& schema) {
  auto compiled = std::make_shared<Compiled>();
  compiled->source = schema;
  valijson::SchemaParser().populateSchema(valijson::adapters::NlohmannJsonAdapter(schema), compiled->schema);
  compiled_ = std::move(compiled);
}

Result<> Schema::check(const Json& value) const {
  const valijson::adapters::NlohmannJsonAdapter target(value);
  valijson::Validator validator;
  if (validator.validate(compiled_->schema, target, nullptr)) return {};
  valijson::ValidationResults findings;
  validator.validate(compiled_->schema, target, &findings);
  return tl::unexpected(explain_finding(*findings.begin(), &compiled_->source, &value));
}

}  // namespace kith
