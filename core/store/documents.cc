#include "core/store/documents.h"

namespace kith::store {

namespace {

constexpr std::string_view kSelectDocument = "SELECT body FROM documents WHERE person = ? AND name = ?";

}  // namespace

Json read_document(Database& db, std::string_view person_id, std::string_view name) {
  return db.value<Json>(kSelectDocument, person_id, name).value_or(Json());
}

std::string document_text(Database& db, std::string_view person_id, std::string_view name) {
  return db.value<std::string>(kSelectDocument, person_id, name).value_or("");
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
