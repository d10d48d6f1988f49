#include "core/features/followup/items/closing_notes.h"

namespace kith::followup {
namespace {

bool was_closed_in_words(const Item& item) {
  return item.closed_as(Closure::answered) || item.closed_as(Closure::said_done);
}
bool was_finished(const Item& item) { return was_closed_in_words(item) || item.closed_as(Closure::marked_done); }

void publish_item_note(Transaction& tx, const Item& item, std::string text) {
  tx.publish(FactLearned{std::move(text), "followup:" + item.public_id(), {"followup"}});
}

}  // namespace

bool closing_note_waits(const Item& item) { return item.kind == Kind::delegated_task && was_finished(item); }

void publish_closing_note(Transaction& tx, const Item& item) {
  // A guess may rest on words that were never about the user.
  if (!was_finished(item) || item.guess) return;
  std::string text = item.matter + " ✓";
  if (was_closed_in_words(item) && !item.updates.empty())
    text = (item.kind == Kind::delegated_task ? item.matter : item.words) + " → " + item.updates.back();
  if (closing_note_waits(item)) text += " (" + format_day(tx.person.zone().day(item.touched_at)) + ")";
  publish_item_note(tx, item, std::move(text));
}

void correct_closing_note(Transaction& tx, const Item& closed) {
  if (!was_finished(closed) || (closing_note_waits(closed) && tx.person.now < closed.touched_at + kClosingNoteWait))
    return;
  publish_item_note(tx, closed, say(closed.language, "plan.still_open", {{"matter", closed.matter}}));
}

}  // namespace kith::followup
