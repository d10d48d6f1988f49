#include "core/runtime/change.h"

#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/base/utf8.h"
#include "core/runtime/journal.h"
#include "core/runtime/transaction.h"

namespace kith {
namespace {

struct ChangeSchema {
  Json manifest;
  Schema schema;
};

const ChangeSchema* find_change_schema(std::string_view type) {
  static const auto& schemas = keep([] {
    std::map<std::string, ChangeSchema, std::less<>> made;
    for (const auto& file : resources_under("manifest/changes/")) {
      const Json manifest = Json::parse(file.bytes);
      made.emplace(Path(file.path).stem().string(), ChangeSchema{manifest, Schema(manifest)});
    }
    return made;
  }());
  const auto found = schemas.find(type);
  return found == schemas.end() ? nullptr : &found->second;
}

}  // namespace

Result<Applied> apply_change(Transaction& tx, const Change& change, const ChangeSource& source) {
  auto applied = tx.registry.change_handler(change.type()).apply(tx, change, source);
  if (applied && !applied->summary.empty()) write_journal(tx, change, source, *applied);
  return applied;
}

Result<Change> parse_change(const Transaction& tx, Json fields) {
  const std::string type = fields.is_object() && fields["type"].is_string() ? fields["type"].get<std::string>() : "";
  const ChangeSchema* known = find_change_schema(type);
  if (!known) return invalid("there is no change of the type \"" + shorten(type, 40) + "\"");
  fields.erase("type");
  // Models often write null for a field that they mean to leave out.
  std::erase_if(fields.get_ref<Json::object_t&>(), [](const auto& field) { return field.second.is_null(); });
  return known->schema.check(fields).map([&] { return tx.registry.change_handler(type).from_json(fields); });
}

const Json* change_manifest(std::string_view type) {
  const ChangeSchema* known = find_change_schema(type);
  return known ? &known->manifest : nullptr;
}

}  // namespace kith
