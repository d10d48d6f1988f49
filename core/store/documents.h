#pragma once

#include <optional>
#include <string_view>

#include "core/store/database.h"

namespace kith::store {

/// Names a small value of type `T` that is stored as JSON in the `documents` table. The file that declares the
/// constant owns the document, and nothing reads or writes it except through that constant.
template <typename T>
struct Document {
  using Value = T;
  std::string_view name;
};

/// Stands in for a person's id where a document belongs to the agent as a whole.
inline constexpr std::string_view kWholeAgent;

/// The document's JSON as it is stored. Empty if there is none.
std::string document_text(Database& db, std::string_view person_id, std::string_view name);
/// Null removes the document.
void write_document(Database& db, std::string_view person_id, std::string_view name, const Json& value);

/// Converts stored JSON. If it has the wrong shape, that is a failure of storage, and the message names `what`.
template <typename T>
T from_stored(const Json& stored, std::string_view what) {
  try {
    return stored.get<T>();
  } catch (const Json::exception&) {
    throw Failure(Code::storage, "the stored " + std::string(what) + " is damaged");
  }
}

template <typename T>
std::optional<T> find(Database& db, std::string_view person_id, Document<T> document) {
  const std::string text = document_text(db, person_id, document.name);
  if (text.empty() || text == "null") return std::nullopt;
  const auto parse = [&] { return from_stored<T>(Json::parse(text), document.name); };
  return std::optional<T>(std::in_place, db.parsed<T>(document.name, text, parse));
}

/// The stored value, or else a default one.
template <typename T>
T load(Database& db, std::string_view person_id, Document<T> document) {
  auto found = find(db, person_id, document);
  return found ? std::move(*found) : T();
}

template <typename T>
void save(Database& db, std::string_view person_id, Document<T> document, const typename Document<T>::Value& value) {
  write_document(db, person_id, document.name, Json(value));
}

template <typename T>
void erase(Database& db, std::string_view person_id, Document<T> document) {
  write_document(db, person_id, document.name, nullptr);
}

}  // namespace kith::store
