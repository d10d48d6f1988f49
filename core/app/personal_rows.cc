#include "core/app/personal_rows.h"

#include "core/features/followup/items/item.h"

namespace kith {
namespace {

Strings personal_tables(store::Database& db) {
  return db.column<std::string>(
      "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'person' "
      "ORDER BY t.rowid");
}

/// The tables that an export holds. Tickets are left out, because they stand for jobs in this one host.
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

int64_t moved_id(int64_t id, int64_t offset) {
  if (id > INT64_MAX - offset) throw Failure(Code::invalid_argument, "an id is too large");
  return id + offset;
}

/// Moves every item id such as `kith_12` in the value, at any depth, also in JSON that is held as text. Returns whether
/// it found one.
bool move_item_ids(Json& value, int64_t offset, size_t depth = 0) {
  if (depth > kMaxJsonDepth) return false;
  bool moved = false;
  if (value.is_structured()) {
    for (Json& each : value) moved |= move_item_ids(each, offset, depth + 1);
    return moved;
  }
  if (!value.is_string()) return false;
  const auto& text = value.get_ref<const std::string&>();
  if (const auto id = followup::parse_item_id(text); id && text.starts_with("kith_")) {
    value = followup::Item{.id = moved_id(*id, offset)}.public_id();
    return true;
  }
  if (!text.starts_with('{') && !text.starts_with('[') && !text.starts_with('"')) return false;
  auto inner = parse_json(text, "a value");
  moved = inner && move_item_ids(*inner, offset, depth + 1);
  if (moved) value = dump(*inner);
  return moved;
}

/// The offset for items that have to move. It is far above every id of the export and of this database, so that an old
/// id which was kept in some other form than `kith_12` names no item at all, and never the wrong one.
int64_t offset_for_items(store::Database& db, const Json& items) {
  int64_t highest = db.value<int64_t>("SELECT seq FROM sqlite_sequence WHERE name = 'items'").value_or(0);
  for (const Json& row : items) highest = std::max(highest, row.at("id").get<int64_t>());
  constexpr int64_t kRound = 1000;
  return moved_id(highest / kRound * kRound, 2 * kRound);
}

void move_items(Json& tables, int64_t offset) {
  const auto move = [&](Json& number) { number = moved_id(number.get<int64_t>(), offset); };
  move_item_ids(tables, offset);
  for (Json& row : tables["items"]) move(row.at("id"));
  for (Json& row : tables["item_terms"]) move(row.at("item"));
  // These two documents hold an item's id as a bare number and not as `kith_12`, so they are moved separately.
  for (Json& row : tables["documents"]) {
    if (row.at("name") != "state_item" && row.at("name") != "last_sent") continue;
    Json body = Json::parse(row.at("body").get<std::string>());
    if (Json& id = body.is_array() ? body.at(0) : body; id.is_number()) move(id);
    row["body"] = dump(body);
  }
}

}  // namespace

Json read_rows(store::Database& db, const std::string& person_id) {
  Json tables = Json::object();
  for (const auto& table : travelling_tables(db)) {
    Strings pairs;
    for (const auto& column : columns_of(db, table)) pairs.push_back(fill("'{c}', \"{c}\"", {{"c", column}}));
    tables[table] =
        db.column<Json>("SELECT json_object(" + join(pairs, ", ") + ") FROM " + table + " WHERE person = ?", person_id);
  }
  return tables;
}

void write_rows(store::Database& db, const std::string& person_id, Json tables) {
  if (free_ids_offset(db, "items", tables["items"]) != 0) move_items(tables, offset_for_items(db, tables["items"]));
  for (const auto& table : travelling_tables(db)) {
    Json& rows = tables[table];
    if (const int64_t offset = free_ids_offset(db, table, rows)) {
      for (Json& row : rows) row["id"] = moved_id(row.at("id").get<int64_t>(), offset);
    }
    Strings columns;
    Strings values;
    for (const auto& column : columns_of(db, table)) {
      columns.push_back("\"" + column + "\"");
      values.push_back("value ->> '" + column + "'");
    }
    db.run("INSERT INTO " + table + " (person, " + join(columns, ", ") + ") SELECT ?, " + join(values, ", ") +
               " FROM json_each(?)",
           person_id, rows);
  }
}

void delete_rows(store::Database& db, const std::string& person_id) {
  for (const auto& table : personal_tables(db)) db.run("DELETE FROM " + table + " WHERE person = ?", person_id);
}

}  // namespace kith
