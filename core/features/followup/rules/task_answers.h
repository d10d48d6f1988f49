#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/features/followup/items/item.h"
#include "core/features/followup/rules/statements.h"

// Whether a message plainly says that a reminder's task is done, is called off, or has a new time. The clause has to
// be the user's own statement, and to hold no word that the task does not account for.
namespace kith::followup {

/// How lately a reminder came up, which decides what "it" or a bare "done" can mean.
enum class Recency { earlier, last_turns, last_turn, just_sent };

bool says_done(const PersonContext& person, const Item& item, const std::vector<Statement>& said, Recency recency);
/// Whether a clause says that "it" is done or needless, as "dropped it off at lunch" does. Nothing in it names the
/// task, so this is only one of the signs that a closing needs.
bool tells_end_unnamed(const Item& item, const std::vector<Statement>& said);
/// Whether a clause tells of something done that is not this task, as in "just finished my run".
bool tells_other_deed(const Item& item, const std::vector<Statement>& said);
bool says_called_off(const Item& item, const std::vector<Statement>& said, Recency recency);
/// The clause that gives the reminder a new time. `likely` says that the reply model also takes the message for a move,
/// which lets a time count that stands beside other news.
std::optional<std::string> clause_with_new_time(const Item& item, const std::vector<Statement>& said, Recency recency,
                                                bool likely);
/// Whether the words that tell of a change or of something undone are all about a matter of their own, as in "I still
/// haven't paid the rent" after a reminder to stretch. `fresh` says that the item has only just come up, and then such
/// words may as well be the reason to put it off: "I haven't left the office yet".
bool tells_of_other_matter(const Item& item, const std::vector<Statement>& said, bool fresh);
/// Whether a clause tells of another duty or thing, as "the washing is still in the machine" does. A request beside it
/// may be for that, or may put off the reminder that has just come.
bool may_ask_for_another(const Item& item, const std::vector<Statement>& said);
/// Whether the user says that this very task is not done, as in "I haven't paid the dentist".
bool says_undone(const Item& item, const std::vector<Statement>& said);

}  // namespace kith::followup
