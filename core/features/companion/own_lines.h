#pragma once

#include <optional>
#include <string>

#include "core/features/companion/theme.h"

// Messages in the persona's own lines. They go when there is no model, or when its wording is refused.
namespace kith::companion {

/// Nothing if no line may be sent.
std::optional<std::string> own_greeting(const Companion& companion, const GreetingLog& log, GreetingSlot slot,
                                        const GreetingIdea& idea);
/// Asks how an event went. Nothing if the persona has no line that suits it.
std::optional<std::string> own_check_in(const Companion& companion, const KnownEvent& event);

/// What the greeting is for, as the last part of a wording entry's name. It is the type's name, except that someone
/// who sleeps by day gets `waking` and `bedtime`.
std::string greeting_moment(const PersonContext& person, Greeting type);

/// Whether the event is one, such as a funeral or an operation, about which nobody would joke.
bool is_solemn(const KnownEvent& event);

}  // namespace kith::companion
