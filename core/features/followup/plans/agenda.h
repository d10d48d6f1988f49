#pragma once

#include <string>
#include <vector>

#include "core/features/followup/items/ledger.h"

// What the person has ahead of them and what is overdue, and which plans the agent and the reading are shown.
namespace kith::followup {

struct AgendaEntry {
  Item item;
  Instant at;
  /// Its reminder went out, and the user has not said that it is done.
  bool overdue = false;
};

/// What is overdue, and then each plan at its first time within the days.
std::vector<AgendaEntry> read_agenda(Transaction& tx, LocalDay first, LocalDay last);
/// One entry as the user reads it.
std::string agenda_line(const PersonContext& person, const AgendaEntry& entry);
/// The lines of those entries, with the events of the person's calendars among them in order of time. With `numbered`
/// each plan begins with its number.
Strings agenda_lines(Transaction& tx, LocalDay first, LocalDay last, bool numbered);

/// Registers the notes that show plans in the agent's turn, and the plans of the brief.
void register_agenda(Registry& registry);

}  // namespace kith::followup
