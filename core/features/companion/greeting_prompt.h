#pragma once

#include <string>

#include "core/features/companion/theme.h"

// What a model is told about the companion when it words a message.
namespace kith::companion {

/// The voice for any message, a check-in or a reminder as much as a greeting.
std::string wording_voice(const Companion& companion);

/// What this one greeting is for, and what the companion knows of the user's tastes.
std::string greeting_task(const Companion& companion, const GreetingLog& log, GreetingSlot slot,
                          const GreetingIdea& idea);

/// The topics that the user has talked about in the last few days and that may be raised, in their language.
Strings recent_topics(const Companion& companion);

}  // namespace kith::companion
