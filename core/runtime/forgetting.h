#pragma once

#include "core/runtime/transaction.h"

// How a person asks to be forgotten. They are warned first, and then have to confirm it themselves; a model cannot.
namespace kith {

/// Each of these two returns the words to say to the user.
std::string ask_to_forget(PersonContext& person);
std::string agree_to_forget(Transaction& tx);

/// Handles "forget me" and the message that confirms it. Returns whether this was either.
bool handle_forget_me(Transaction& tx, const Text& message);
/// The reply to `/care forget`, which has to come twice.
std::string forget_command(Transaction& tx, std::string_view words);

}  // namespace kith
