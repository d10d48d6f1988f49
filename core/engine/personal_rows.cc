#include "core/engine/personal_rows.h"

#include "core/followup/item.h"

namespace kith {
namespace {

Strings personal_tables(store::Database& db) {
  return db.column<std::string>(
      "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'person' "
      "ORDER BY t.rowid");
}

/// Tickets stand for jobs in this one host.
Strings travelling_tables(store::Database& db) {
  Strings tables = personal_tables(db);
  std::erase(tables, "tickets");
  return tables;
}

Strings columns_of(store::Database& db, const std::string& table) {
  return db.column<std::string>("SELECT name FROM pragma_table_info(?) WHERE name != 'person'", table);
}

/// What has to be added to the rows' ids for all of them to be free.
int64_t free_ids_offset(store::Database& db, const std::string& table, const Json& rows) {
  if (!db.value<bool>("SELECT 1 FROM pragma_table_info(?) WHERE name = 'id' AND pk", table)) return 0;
  if (!db.value<bool>("SELECT 1 FROM json_each(?) AS new JOIN " + table + " AS old ON old.id = new.value ->> 'id'",
                      rows))
    return 0;
  return *db.value<int64_t>("SELECT max(id) FROM " + table);
}

void move_subject(Json& holder, int64_t offset) {
  if (const auto id = followup::parse_item_id(holder.at("subject").get<std::string>()))
    holder["subject"] = followup::Item{.id = *id + offset}.public_id();
}

void move_item_references(Json& tables, int64_t offset) {
  for (Json& row : tables["item_terms"]) row["item"] = row.at("item").get<int64_t>() + offset;
  for (const char* table : {"proposals", "decisions"}) {
    for (Json& row : tables[table]) move_subject(row, offset);
  }
  for (Json& row : tables["sends"]) {
    Json proposals = Json::parse(row.at("proposals").get<std::string>());
    for (Json& proposal : proposals) move_subject(proposal, offset);
    row["proposals"] = dump(proposals);
  }
  for (Json& row : tables["documents"]) {
    if (row.at("name") == "state_item")
      row["body"] = dump(Json::parse(row.at("body").get<std::string>()).get<int64_t>() + offset);
  }
}

}  // namespace

Json read_rows(store::Database& db, const std::string& person) {
  Json tables = Json::object();
  for (const auto& table : travelling_tables(db)) {
    Strings pairs;
    for (const auto& column : columns_of(db, table)) pairs.push_back(fill("'{c}', \"{c}\"", {{"c", column}}));
    tables[table] =
        db.column<Json>("SELECT json_object(" + join(pairs, ", ") + ") FROM " + table + " WHERE person = ?", person);
  }
  return tables;
}

void write_rows(store::Database& db, const std::string& person, Json tables) {
  if (const int64_t offset = free_ids_offset(db, "items", tables["items"])) move_item_references(tables, offset);
  for (const auto& table : travelling_tables(db)) {
    Json& rows = tables[table];
    if (const int64_t offset = free_ids_offset(db, table, rows)) {
      for (Json& row : rows) row["id"] = row.at("id").get<int64_t>() + offset;
    }
    Strings columns;
    Strings values;
    for (const auto& column : columns_of(db, table)) {
      columns.push_back("\"" + column + "\"");
      values.push_back("value ->> '" + column + "'");
    }
    db.run("INSERT INTO " + table + " (person, " + join(columns, ", ") + ") SELECT ?, " + join(values, ", ") +
               " FROM json_each(?)",
           person, rows);
  }
}

void delete_rows(store::Database& db, const std::string& person) {
  for (const auto& table : personal_tables(db)) db.run("DELETE FROM " + table + " WHERE person = ?", person);
}

}  // namespace kith
