#pragma once

#include <string>

#include "core/features/followup/items/item.h"
#include "core/runtime/change.h"

// Whether the user's message gives the reading grounds for a change to their plans. The reading's quote is known to be
// the user's own, but a weak or misled model may attach any change to any quote.
namespace kith::followup {

enum class PlanIntent { finish, drop, alter, reopen };

/// Always true for the other readers.
Result<> check_plan_grounds(const PersonContext& person, const Item& item, PlanIntent intent,
                            const ChangeSource& source);

/// Whether the message, or the one that it completes, asks for a reminder.
bool asks_for_plan(const ChangeSource& source);

/// Whether a reminder's text is made of the user's recent words, or of the words of the item that it renames.
bool is_users_wording(const PersonContext& person, const std::string& text, const ChangeSource& source,
                      const std::string& old_text = "");

/// Whether the edit changed nothing but the text, and only left words of it out.
bool only_trims_text(const Item& before, const Item& after);

}  // namespace kith::followup
