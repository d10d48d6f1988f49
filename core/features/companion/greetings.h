#pragma once

#include "core/features/companion/day_plan.h"
#include "core/features/companion/pool.h"
#include "core/runtime/part.h"

// The daily watchdog: it turns the day's plan into proposals for outreach, and keeps the pools fresh.
namespace kith::companion {

/// Saves the companion, and brings what is left of today's greetings into line with it.
void replan(Companion& companion);
/// Plans the day of everyone whose day has begun, then has the model write their stale pools.
void run_watchdog(Runtime& runtime);
std::optional<Instant> next_watchdog(store::Database& db);

std::optional<outreach::Draft> draft_greeting(PersonContext& person, const outreach::Proposal& proposal);
void settle_greeting(PersonContext& person, const outreach::Proposal& proposal, bool sent);

/// The types of the greetings that have gone today, and the greetings that are still to come.
Strings greetings_sent(const PersonContext& person);
std::vector<std::pair<Greeting, Instant>> greetings_ahead(const PersonContext& person);
Pool load_pool(const PersonContext& person);

}  // namespace kith::companion
