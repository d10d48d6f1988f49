#include "core/features/followup/undo.h"

#include <algorithm>

#include "core/features/followup/lifecycle.h"
#include "core/features/followup/plan_changes.h"
#include "core/features/followup/task_answers.h"
#include "core/language/phrases.h"
#include "core/runtime/journal.h"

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
  const PersonContext& person = ledger.person;
  const auto was_done = [&](const JournalEntry& entry) {
    const auto item = ledger.named(entry.subject);
    return entry.type == ClosePlan::kType && item && !item->closed_as(Closure::dropped);
  };
  std::vector<JournalEntry> entries = undoes || denies ? changes_to_undo(person) : std::vector<JournalEntry>{};
  std::erase_if(entries, [&](const JournalEntry& entry) {
    const int64_t turns = person.presence.turn - entry.turn;
    // "Don't cancel it" never takes back a new plan, and "not yet" contradicts only a "done".
    const bool edits_plan = entry.type != AddPlan::kType && ledger.named(entry.subject);
    return undoes ? turns > kUndoTurns || !edits_plan : turns > 1 || !was_done(entry);
  });
  if (entries.empty() && phrase("task.undone").in(folded)) {
    for (const Item& item : ledger.recent(kChangesLookedAt, false)) {
      if (item.kind != Kind::delegated_task || !item.was_due_at || !says_undone(item, said)) continue;
      entries = changes_to_undo(person, item.public_id());
      std::erase_if(entries, [&](const JournalEntry& entry) { return !was_done(entry); });
      break;
    }
  }
  std::vector<Item> items;
  for (const JournalEntry& entry : entries) {
    auto item = kith::undo_change(ledger.tx, entry) ? ledger.named(entry.subject) : std::nullopt;
    if (!item) continue;
    if (!undoes && item->status != Status::open) keep_open(ledger, *item, "");
    items.push_back(*item);
  }
  return items;
}

}  // namespace kith::followup
