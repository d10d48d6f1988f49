#include "core/features/followup/undo.h"

#include <algorithm>

#include "core/features/followup/errands.h"
#include "core/features/followup/lifecycle.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

constexpr size_t kChangesLookedAt = 200;
/// Later than this, a spoken "undo" is more likely about other work of the agent's.
constexpr int64_t kUndoTurns = 2;

std::vector<Item> changed_items(const Ledger& ledger) {
  std::vector<Item> items = ledger.recent(kChangesLookedAt, false);
  for (Item& item : ledger.recent(kChangesLookedAt)) items.push_back(std::move(item));
  std::erase_if(items, [](const Item& item) { return !item.earlier; });
  return items;
}

}  // namespace

std::vector<Item> last_changed(const Ledger& ledger) {
  std::vector<Item> items = changed_items(ledger);
  const auto when = [](const Item& item) { return std::pair(item.earlier->changed_turn, item.earlier->changed_at); };
  std::pair<int64_t, Instant> last;
  for (const Item& item : items) last = std::max(last, when(item));
  std::erase_if(items, [&](const Item& item) { return when(item) != last; });
  return items;
}

void undo_change(Ledger& ledger, Item& item) {
  const Earlier earlier = *std::exchange(item.earlier, std::nullopt);
  // The words that closed it were kept as its last news.
  if ((item.closed_as(Closure::answered) || item.closed_as(Closure::said_done)) && !item.updates.empty())
    item.updates.pop_back();
  item.closure.clear();
  item.stage = earlier.stage;
  item.status = earlier.status;
  item.origin = earlier.origin;
  item.precision = earlier.precision;
  item.event_at = earlier.event_at;
  item.due_at = earlier.due_at;
  item.review_at = earlier.review_at;
  item.touched_at = ledger.person.now;
  item.touched_turn = ledger.person.presence.turn;
  ledger.save(item, Action::updated);
}

std::vector<Item> take_undo(Ledger& ledger, std::string_view folded, const std::vector<Statement>& said) {
  const auto says = [&](const char* section) {
    return std::any_of(said.begin(), said.end(), [&](const Statement& each) { return phrase(section).is(each.text); });
  };
  const bool undoes = says("undo.ask");
  const bool denies = says("undo.deny");
  std::vector<Item> items;
  if (undoes || denies) {
    items = last_changed(ledger);
    std::erase_if(items, [&](const Item& item) {
      const int64_t turns = ledger.person.presence.turn - item.earlier->changed_turn;
      // "Not yet" contradicts neither a move nor a reminder that was called off.
      return undoes ? turns > kUndoTurns : turns > 1 || item.live() || item.closed_as(Closure::dropped);
    });
  }
  if (items.empty() && phrase("errand.undone").in(folded)) {
    items = ledger.recent(kChangesLookedAt, false);
    std::erase_if(items, [&](const Item& item) {
      return !item.earlier || !item.earlier->due_at || item.kind != Kind::delegated_task ||
             item.closed_as(Closure::dropped) || !says_undone(item, said);
    });
    items.resize(std::min<size_t>(items.size(), 1));
  }
  for (Item& item : items) {
    undo_change(ledger, item);
    if (!undoes && item.status != Status::open) keep_open(ledger, item, "");
  }
  return items;
}

}  // namespace kith::followup
