#include "core/store/documents.h"

namespace kith::store {

std::string document_text(Database& db, std::string_view person_id, std::string_view name) {
  return db.value<std::string>("SELECT body FROM documents WHERE person = ? AND name = ?", person_id, name)
      .value_or("");
}

void write_document(Database& db, std::string_view person_id, std::string_view name, const Json& value) {
  if (value.is_null()) {
    db.run("DELETE FROM documents WHERE person = ? AND name = ?", person_id, name);
    return;
  }
  db.run(
      "INSERT INTO documents (person, name, body) VALUES (?, ?, ?) "
      "ON CONFLICT DO UPDATE SET body = excluded.body WHERE body != excluded.body",
      person_id, name, value);
}

}  // namespace kith::store
