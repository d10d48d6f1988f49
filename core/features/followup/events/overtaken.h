#pragma once

#include "core/features/followup/turn.h"
#include "core/runtime/events.h"

// Later news that makes a planned check-in wrong. Once someone has died, Kith must not ask how their operation went.
namespace kith::followup {

/// Closes the earlier events about someone who has died. The name is such as "your mum".
void end_events_of_the_dead(Ledger& ledger, std::string_view folded_name, int64_t told_in_turn);

/// Closes the events that the message overtakes with grave news, or takes back. A death that it tells of only as "she
/// died" is kept as a loss. Returns true if the message needs no other reading as news.
bool end_overtaken_events(Ledger& ledger, const Text& message, TurnResult& result);

/// The same for a message that shows a risk of self-harm. No other rule reads it, and none of its words are kept.
void end_events_overtaken_in_danger(Transaction& tx, const UserMessage& message);

}  // namespace kith::followup
