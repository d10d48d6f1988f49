#pragma once

#include <string>

#include "core/store/database.h"

// One person's rows in every table. Tables are found by their `person_id` column, so that one which a later migration
// adds is never overlooked.
namespace kith {

/// An array of rows for each table.
Json read_rows(store::Database& db, const std::string& person_id);
/// Writes the rows of a person who has none yet. Ids that someone else already uses here are renumbered, along with all
/// that refers to them.
void write_rows(store::Database& db, const std::string& person_id, Json tables);
void delete_rows(store::Database& db, const std::string& person_id);

}  // namespace kith
