#pragma once

#include <string>

#include "core/store/database.h"

// One person's rows in every table. Tables are found by their `person_id` column, so that one which a later migration
// adds is never overlooked.
namespace kith {

/// An array of rows for each table.
Json read_rows(store::Database& db, const std::string& person_id);
/// For a person who has none. Ids that someone else has taken here are moved on, with all that refers to them.
void write_rows(store::Database& db, const std::string& person_id, Json tables);
void delete_rows(store::Database& db, const std::string& person_id);

}  // namespace kith
