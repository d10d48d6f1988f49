#include "core/features/followup/items/forgetting.h"

#include <limits>

#include "core/features/followup/conversation.h"
#include "core/features/followup/items/ledger.h"
#include "core/features/followup/items/trace.h"
#include "core/outreach/outbox.h"
#include "core/outreach/unconfirmed.h"

namespace kith::followup {
namespace {

constexpr size_t kEveryRow = std::numeric_limits<int>::max();

/// Takes the subject out of what an item keeps beside its matter. Returns whether it was there.
bool clear_mentions(Item& item, const SubjectForgotten& subject) {
  bool found = std::erase_if(item.updates, subject.mentions) > 0;
  for (std::string* text : {&item.before, &item.promise, &item.words}) {
    if (!subject.mentions(*text)) continue;
    *text = text == &item.words ? item.matter : "";
    found = true;
  }
  return found;
}

}  // namespace

void forget_items_about(Transaction& tx, const SubjectForgotten& subject) {
  PersonContext& person = tx.person;
  Ledger& ledger = ledger_of(tx);
  Strings erased;
  Strings erased_matters;
  for (const bool live : {true, false}) {
    for (Item& item : ledger.recent(kEveryRow, live)) {
      // A reminder about something else stays, even if the message that asked for it also named the subject.
      const bool about_it = subject.mentions(item.matter) || subject.mentions(item.full_text) ||
                            subject.mentions(item.event_name) ||
                            (item.origin != Origin::request && subject.mentions(item.words));
      if (!about_it && !clear_mentions(item, subject)) continue;
      // The journal holds earlier states of the item, for undo.
      person.db.run("DELETE FROM journal WHERE person = ? AND subject = ?", person.id, item.public_id());
      if (!about_it) {
        ledger.save(item, Action::upkeep);
        continue;
      }
      ledger.erase(item);
      outreach::withdraw(person, item.public_id());
      erased.push_back(item.public_id());
      erased_matters.push_back(item.matter);
    }
  }
  std::erase_if(ledger.changes, [&](const ItemChange& change) { return has(erased, change.item.public_id()); });
  if (!erased.empty()) outreach::clear_unconfirmed(person, erased);
  // A send keeps its row, since limits and spacing count it.
  for (const auto& send : outreach::recent_sends(person, kEveryRow)) {
    if (subject.mentions(send.text) || (send.proposals.size() == 1 && has(erased, send.proposals.front().subject)))
      person.db.run("UPDATE sends SET text = '', answered = 1 WHERE id = ?", send.id);
  }
  forget_lines(person, subject.mentions);
  forget_traces(person, [mentions = subject.mentions, erased_matters](std::string_view line) {
    return mentions(line) || std::any_of(erased_matters.begin(), erased_matters.end(), [&](const std::string& matter) {
             return !matter.empty() && line.ends_with(matter);
           });
  });
  if (!erased.empty()) subject.erased.push_back(person.say("plan.forgotten", {{"n", std::to_string(erased.size())}}));
}

}  // namespace kith::followup
