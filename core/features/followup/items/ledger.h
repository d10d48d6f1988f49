#pragma once

#include <optional>
#include <vector>

#include "core/features/followup/items/item.h"
#include "core/runtime/transaction.h"

namespace kith::followup {

enum class Action { staged, tracked, updated, promoted, moved, sent, closed, expired, upkeep };
constexpr auto names_of(Action /*unused*/) {
  return names("staged", "tracked", "updated", "promoted", "moved", "sent", "closed", "expired", "upkeep");
}

struct ItemChange {
  Item item;
  Action action;
};

/// One person's items. It notes every change, so that the engine can plan messages and write traces from them.
class Ledger {
 public:
  explicit Ledger(Transaction& tx) : tx(tx), person(tx.person) {}

  std::optional<Item> find(int64_t id) const;
  /// Finds an item by an id as callers write it, such as `kith_12`.
  std::optional<Item> named(std::string_view public_id) const;
  /// Gives a new item its id.
  void save(Item& item, Action action);
  void erase(const Item& item);

  /// Live items, the next one due first.
  std::vector<Item> live(size_t limit, size_t skip = 0) const;
  /// Live or closed items, the last one spoken of first.
  std::vector<Item> recent(size_t limit, bool live = true) const;
  /// The live or the closed events, states and topics, the last one spoken of first.
  std::vector<Item> recent_events(size_t limit, bool live = true) const;
  /// The live plans that repeat or have lead times.
  std::vector<Item> with_timetables() const;
  std::vector<Item> candidates() const;
  std::vector<Item> to_review() const;
  /// The few live items that share most of the terms. Its cost does not grow with their number.
  std::vector<Item> matching(const Strings& terms) const;
  /// How many there are of `staged`, `active`, `dispatched`, `waiting` and `closed`.
  Json counts() const;

  Transaction& tx;
  PersonContext& person;
  std::vector<ItemChange> changes;

 private:
  void index(const Item& item, bool add);
};

inline Ledger& ledger_of(Transaction& tx) { return tx.state<Ledger>(); }

/// The time of the next review that can lead to a message. Other reviews wait until the person's items are next loaded.
std::optional<Instant> next_review(store::Database& db);
Strings people_to_review(store::Database& db, Instant now);

}  // namespace kith::followup
