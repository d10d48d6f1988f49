#pragma once

#include "core/features/companion/day_plan.h"
#include "core/runtime/runtime.h"

// Turns each day's plan into proposals for outreach, and drafts each greeting when its time comes.
namespace kith::companion {

void register_greetings(Registry& registry);

/// Saves the companion, and brings what is left of today's greetings into line with it.
void replan(Companion& companion);
void withdraw_greetings(PersonContext& person);

/// Notes the events and topics of a message of the user's. A light conversation may get an afterthought.
void follow_for_greetings(Companion& companion, const UserMessage& message);

/// The types of the greetings that have gone today.
Strings greetings_sent(const PersonContext& person);
/// The greetings that will still go today unless something changes, each with its time.
std::vector<std::pair<Greeting, Instant>> greetings_ahead(const Companion& companion);
/// When the next day's greetings will be planned, if any are on.
std::optional<Instant> planning_time(const PersonContext& person);

}  // namespace kith::companion
