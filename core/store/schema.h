#pragma once

#include <string_view>
#include <vector>

#include "core/store/database.h"

namespace kith::store {

/// The scripts of `core/store/migrations/`, in order. A released one never changes.
std::vector<std::string_view> migrations();

/// A JSON value kept under a name, for a person or, with an empty one, for the agent. Null if there is none.
Json load_document(Database& db, std::string_view person, std::string_view name);
/// Null removes it.
void save_document(Database& db, std::string_view person, std::string_view name, const Json& value);

}  // namespace kith::store
