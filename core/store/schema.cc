#include "core/store/schema.h"

#include "core/base/resources.h"

namespace kith::store {

std::vector<std::string_view> migrations() {
  std::vector<std::string_view> scripts;
  for (const auto& script : resources_under("core/store/migrations/")) scripts.push_back(script.bytes);
  return scripts;
}

Json load_document(Database& db, std::string_view person, std::string_view name) {
  return db.value<Json>("SELECT body FROM documents WHERE person = ? AND name = ?", person, name).value_or(Json());
}

void save_document(Database& db, std::string_view person, std::string_view name, const Json& value) {
  if (value.is_null()) {
    db.run("DELETE FROM documents WHERE person = ? AND name = ?", person, name);
    return;
  }
  db.run(
      "INSERT INTO documents (person, name, body) VALUES (?, ?, ?) "
      "ON CONFLICT DO UPDATE SET body = excluded.body WHERE body != excluded.body",
      person, name, value);
}

}  // namespace kith::store
