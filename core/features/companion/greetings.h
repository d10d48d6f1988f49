#pragma once

#include "core/features/companion/day_plan.h"
#include "core/features/companion/pool.h"
#include "core/runtime/runtime.h"

// The daily watchdog: it turns the day's plan into proposals for outreach, and keeps the pools fresh.
namespace kith::companion {

/// Saves the companion, and brings what is left of today's greetings into line with it.
void replan(Companion& companion);
void withdraw_greetings(PersonContext& person);
void register_greetings(Registry& registry);

/// The types of the greetings that have gone today, and the greetings that are still to come.
Strings greetings_sent(const PersonContext& person);
std::vector<std::pair<Greeting, Instant>> greetings_ahead(const PersonContext& person);
Pool load_pool(const PersonContext& person);

}  // namespace kith::companion
