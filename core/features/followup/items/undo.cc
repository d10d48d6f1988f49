#include "core/features/followup/items/undo.h"

#include <algorithm>

#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/plans/plan_changes.h"
#include "core/features/followup/rules/task_answers.h"
#include "core/language/phrases.h"
#include "core/runtime/journal.h"

namespace kith::followup {
namespace {

constexpr size_t kChangesLookedAt = 200;
/// After this many turns, a spoken "undo" is more likely to be about some other work of the agent's.
constexpr int64_t kUndoTurns = 2;

}  // namespace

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
  const auto sent = entries.empty() ? std::nullopt : just_sent(ledger);
  std::erase_if(entries, [&](const JournalEntry& entry) {
    // "Not yet" answers a reminder that has come since.
    if (!undoes && sent && sent->sent_at >= entry.at) return true;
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
