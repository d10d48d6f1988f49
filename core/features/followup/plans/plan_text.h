#pragma once

#include <string>

#include "core/features/followup/items/item.h"

// How a plan is put into words, for the user, the agent and the reading.
namespace kith::followup {

/// When an item's message goes, or why none does. For a series it gives the next `times` occurrences.
std::string item_state(const PersonContext& person, const Item& item, size_t times = 1);

/// What became of the latest occurrences of a series, or nothing for any other item.
std::string record_text(const PersonContext& person, const Item& item);

/// The time of an appointment or of one of its occurrences, which is only a day if no more is known.
std::string appointment_time(const PersonContext& person, const Item& item, Instant at, Language language);

/// One line for the reading, in English and in the forms that its changes use.
std::string plan_for_reading(const PersonContext& person, const Item& item);

}  // namespace kith::followup
