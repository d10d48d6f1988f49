#pragma once

#include <string>

#include "core/engine/visit.h"

// How a person asks to be forgotten. It takes a warning and then their own word, never the model's.
namespace kith {

/// Both give the words to say.
std::string ask_to_forget(Scene& scene);
std::string agree_to_forget(Visit& visit);

/// Handles "forget me" and the message that confirms it. Returns whether this was either.
bool obey_forgetting(Visit& visit, const Text& message);
/// The reply to `/care forget`, which has to come twice.
std::string forget_command(Visit& visit, std::string_view words);
/// Until their next message.
bool was_just_forgotten(const Scene& scene);

}  // namespace kith
