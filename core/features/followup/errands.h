#pragma once

#include <vector>

#include "core/features/followup/item.h"
#include "core/features/followup/statements.h"

// Whether a message plainly says that a reminder's errand is done, is called off, or has a new time. The clause has to
// be the user's own statement, and to hold no word that the errand does not account for.
namespace kith::followup {

/// How lately a reminder came up, which decides what "it" or a bare "done" can mean.
enum class Recency { earlier, last_turns, last_turn, just_sent };

bool says_done(const PersonContext& person, const Item& item, const std::vector<Statement>& said, Recency recency);
bool says_called_off(const Item& item, const std::vector<Statement>& said, Recency recency);
bool says_new_time(const Item& item, const std::vector<Statement>& said, Recency recency);
/// "I haven't paid the dentist", of this very errand.
bool says_undone(const Item& item, const std::vector<Statement>& said);

}  // namespace kith::followup
