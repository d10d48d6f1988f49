#pragma once

#include "core/features/followup/items/item.h"
#include "core/outreach/proposal.h"
#include "core/runtime/transaction.h"

// How a check-in is offered, announced to the agent and worded.
namespace kith::followup {

/// The item's natural name if it has one, and otherwise the user's own words for it.
inline const std::string& name_of_event(const Item& item) {
  return item.event_name.empty() ? item.matter : item.event_name;
}
/// Everything by which a forbidden subject could be recognised in the item.
inline std::string all_words_of(const Item& item) { return item.event_name + "\n" + item.matter + "\n" + item.words; }

/// Whether a check-in is planned for the item, and neither a missing consent nor a boundary rules it out.
bool will_check_in(const PersonContext& person, const Item& item);

/// Tells the agent of the check-in that is planned, or has it offer check-ins if they were never discussed.
void note_check_in(PersonContext& person, const Item& item);
/// The reading finds an event after the reply, so the offer has to wait for the user's next message.
void offer_check_ins_later(PersonContext& person, const Item& item);
void make_waiting_offer(Transaction& tx, const UserMessage& message);

/// Puts the event's natural name into the draft of a check-in, and makes the draft gentle in a hard spell.
void word_check_in(const PersonContext& person, const Item& item, outreach::Draft& draft);

}  // namespace kith::followup
