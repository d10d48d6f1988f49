#include "core/features/followup/items/ledger.h"

#include <map>

#include "core/base/memo.h"
#include "core/base/resources.h"

namespace kith::followup {
namespace {

constexpr size_t kTermsLookedUp = 48;
constexpr size_t kItemsATerm = 8;
constexpr size_t kMatchesLoaded = 4;
constexpr size_t kReviewedAtOnce = 500;

std::vector<Item> read_items(store::Rows rows) {
  // The same few items are asked for many times in a turn, and parsing one costs far more than finding it.
  static const auto& parsed = keep(Memo<Item>(256, 8000));
  std::vector<Item> items;
  while (rows.next()) {
    items.push_back(parsed.of(rows.text(1), [&] { return rows.get<Json>(1).get<Item>(); }));
    items.back().id = rows.get<int64_t>(0);
  }
  return items;
}

}  // namespace

std::optional<Item> Ledger::find(int64_t id) const {
  auto items = read_items(person.db.query("SELECT id, body FROM items WHERE id = ? AND person = ?", id, person.id));
  return items.empty() ? std::nullopt : std::optional(std::move(items.front()));
}

std::optional<Item> Ledger::named(std::string_view public_id) const {
  const auto id = parse_item_id(public_id);
  return id ? find(*id) : std::nullopt;
}

void Ledger::index(const Item& item, bool add) {
  if (!item.live()) return;
  for (const auto& term : item.terms()) {
    person.db.run(add ? "INSERT OR IGNORE INTO item_terms VALUES (?, ?, ?)"
                      : "DELETE FROM item_terms WHERE person = ? AND term = ? AND item = ?",
                  person.id, term, item.id);
  }
}

void Ledger::save(Item& item, Action action) {
  if (item.id == 0 && item.created_turn == 0) item.created_turn = person.presence.turn;
  if (const auto old = find(item.id)) index(*old, false);
  person.db.run("INSERT OR REPLACE INTO items VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?)", item.id, person.id,
                item.kind, item.stage, item.status, item.live(), item.due_at, item.review_at, item.touched_at,
                Json(item));
  item.id = person.db.last_id();
  index(item, true);
  changes.push_back({item, action});
}

void Ledger::erase(const Item& item) {
  index(item, false);
  person.db.run("DELETE FROM items WHERE id = ?", item.id);
}

std::vector<Item> Ledger::live(size_t limit, size_t skip) const {
  return read_items(person.db.query(
      "SELECT id, body FROM items WHERE person = ? AND live = 1 ORDER BY due_at NULLS LAST, id LIMIT ? OFFSET ?",
      person.id, limit, skip));
}

std::vector<Item> Ledger::recent(size_t limit, bool live) const {
  return read_items(person.db.query(
      "SELECT id, body FROM items WHERE person = ? AND live = ? ORDER BY touched_at DESC, id DESC LIMIT ?", person.id,
      live, limit));
}

std::vector<Item> Ledger::recent_events(size_t limit, bool live) const {
  return read_items(
      person.db.query("SELECT id, body FROM items WHERE person = ? AND live = ? AND kind != ? ORDER BY touched_at "
                      "DESC, id DESC LIMIT ?",
                      person.id, live, Kind::delegated_task, limit));
}

std::vector<Item> Ledger::with_timetables() const {
  return read_items(person.db.query(
      "SELECT id, body FROM items WHERE person = ? AND live = 1 AND (body ->> '$.schedule.repeat' IS NOT NULL OR "
      "json_array_length(body, '$.schedule.leads') > 0) ORDER BY id",
      person.id));
}

std::vector<Item> Ledger::candidates() const {
  return read_items(person.db.query(
      "SELECT id, body FROM items INDEXED BY items_staged WHERE person = ? AND live AND stage = 'candidate' "
      "ORDER BY touched_at DESC LIMIT ?",
      person.id, kReviewedAtOnce));
}

std::vector<Item> Ledger::to_review() const {
  return read_items(person.db.query(
      "SELECT id, body FROM items INDEXED BY items_to_review WHERE review_at <= ? AND person = ? LIMIT ?", person.now,
      person.id, kReviewedAtOnce));
}

std::vector<Item> Ledger::matching(const Strings& terms) const {
  std::map<int64_t, double> scores;
  for (size_t i = 0; i < std::min(terms.size(), kTermsLookedUp); ++i) {
    const auto ids = person.db.column<int64_t>(
        "SELECT item FROM item_terms WHERE person = ? AND term = ? ORDER BY item DESC LIMIT ?", person.id, terms[i],
        kItemsATerm);
    for (const int64_t id : ids) scores[id] += 1.0 / static_cast<double>(ids.size());
  }
  std::vector<std::pair<double, int64_t>> ranked;
  ranked.reserve(scores.size());
  for (const auto& [id, score] : scores) ranked.emplace_back(score, id);
  std::sort(ranked.rbegin(), ranked.rend());
  std::vector<Item> items;
  for (size_t i = 0; i < std::min(ranked.size(), kMatchesLoaded); ++i) {
    if (auto item = find(ranked[i].second); item && item->live()) items.push_back(std::move(*item));
  }
  return items;
}

Json Ledger::counts() const {
  Json counts{{"staged", 0}, {"active", 0}, {"dispatched", 0}, {"waiting", 0}, {"closed", 0}};
  auto rows = person.db.query(
      "SELECT CASE WHEN status = 'closed' THEN 'closed' WHEN stage = 'candidate' THEN 'staged' "
      "WHEN status = 'sent' THEN 'dispatched' WHEN status = 'parked' THEN 'waiting' ELSE 'active' END, count(*) "
      "FROM items WHERE person = ? GROUP BY 1",
      person.id);
  while (rows.next()) counts[rows.get<std::string>(0)] = rows.get<int64_t>(1);
  return counts;
}

std::optional<Instant> next_review(store::Database& db) {
  return db.value<Instant>(
      "SELECT min(review_at) FROM items INDEXED BY items_staged WHERE live AND stage = 'candidate' AND kind = "
      "'parked_topic'");
}

Strings people_to_review(store::Database& db, Instant now) {
  return db.column<std::string>("SELECT DISTINCT person FROM items INDEXED BY items_to_review WHERE review_at <= ?",
                                now);
}

}  // namespace kith::followup
