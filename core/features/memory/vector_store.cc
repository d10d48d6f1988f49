#include "core/features/memory/vector_store.h"

namespace kith::memory {

void VectorStore::want(int64_t key) { db_.run("INSERT OR IGNORE INTO vectors (key, serial) VALUES (?, 0)", key); }

void VectorStore::erase(int64_t key) {
  db_.run("DELETE FROM vectors WHERE key = ?", key);
  matrix_.erase(key);
}

void VectorStore::clear() {
  db_.run("DELETE FROM vectors");
  matrix_ = {};
  loaded_from_ = 0;
}

std::optional<EmbeddingModel> VectorStore::model() {
  auto row = db_.query("SELECT name, scales FROM embedding_model WHERE name IS NOT NULL");
  if (!row.next()) return std::nullopt;
  return EmbeddingModel{row.get<std::string>(0), row.get<Json>(1)};
}

void VectorStore::change_model(const EmbeddingModel& model) {
  db_.run("UPDATE embedding_model SET name = ?, scales = ?, first_serial = last_serial + 1", model.name,
          Json(model.scales));
}

int64_t VectorStore::first_serial() { return db_.value<int64_t>("SELECT first_serial FROM embedding_model").value(); }

std::vector<int64_t> VectorStore::waiting(size_t limit) {
  return db_.column<int64_t>("SELECT key FROM vectors WHERE serial < ? ORDER BY serial LIMIT ?", first_serial(), limit);
}

std::optional<int64_t> VectorStore::any_key() { return db_.value<int64_t>("SELECT key FROM vectors LIMIT 1"); }

void VectorStore::put(int64_t key, const PackedVector& vector) {
  const std::string_view bytes(reinterpret_cast<const char*>(vector.numbers.data()), vector.numbers.size());
  db_.run("UPDATE embedding_model SET last_serial = last_serial + 1");
  db_.run(
      "UPDATE vectors SET serial = (SELECT last_serial FROM embedding_model), scale = ?, numbers = CAST(? AS BLOB) "
      "WHERE key = ?",
      vector.scale, bytes, key);
}

void VectorStore::load() {
  if (const int64_t first = first_serial(); first != loaded_from_) {
    matrix_ = {};
    loaded_from_ = first;
    loaded_to_ = first - 1;
  }
  auto rows = db_.query("SELECT key, serial, scale, numbers FROM vectors WHERE serial > ? ORDER BY serial", loaded_to_);
  while (rows.next()) {
    const std::string_view bytes = rows.text(3);
    matrix_.put(rows.get<int64_t>(0), {{bytes.begin(), bytes.end()}, rows.get<float>(2)});
    loaded_to_ = rows.get<int64_t>(1);
  }
}

Nearest VectorStore::nearest(const PackedVector& query, size_t count) {
  load();
  return matrix_.nearest(query, count);
}

}  // namespace kith::memory
