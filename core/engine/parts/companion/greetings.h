#pragma once

#include "core/companion/day_plan.h"
#include "core/companion/pool.h"
#include "core/engine/engine.h"

// The daily watchdog: it turns the day's plan into proposals for outreach, and keeps the pools fresh.
namespace kith::companion {

/// Saves the companion, and brings what is left of today's greetings into line with it.
void replan(Companion& companion);
/// Plans the day of everyone whose day has begun, then has the model write their stale pools.
void run_watchdog(Engine& engine);
std::optional<Instant> next_watchdog(store::Database& db);

std::optional<outreach::Draft> draft_greeting(Scene& scene, const outreach::Proposal& proposal);
void settle_greeting(Scene& scene, const outreach::Proposal& proposal, bool sent);

/// The types of the greetings that have gone today, and the greetings that are still to come.
Strings greetings_sent(const Scene& scene);
std::vector<std::pair<Greeting, Instant>> greetings_ahead(const Scene& scene);
Pool load_pool(const Scene& scene);

}  // namespace kith::companion
