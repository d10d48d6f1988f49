#pragma once

#include <optional>
#include <set>
#include <string>

#include "core/features/claworld/event.h"
#include "core/store/database.h"

// Events between their arrival and the end of their turn. The relay acknowledges nothing, so this is all that
// survives a crash.
namespace kith::claworld {

enum class EventState { waiting, done, failed };
constexpr auto names_of(EventState /*unused*/) { return names("waiting", "done", "failed"); }

/// The attempts spread over about two hours. The limit also stops an event that crashes the process each time.
inline constexpr int kMostAttempts = 6;

/// Stores the event. Returns false if it repeats one that is already known.
bool store_event(store::Database& db, const Event& event, Instant now);
/// The oldest event that is first in a lane which is not busy, if its time has come. It counts as an attempt.
std::optional<Event> take_event(store::Database& db, const std::set<std::string>& busy_lanes, Instant now);
std::optional<Event> waiting_event(store::Database& db, int64_t number);
void save_progress(store::Database& db, const Event& event);
void postpone_event(store::Database& db, const Event& event, Instant now);
void finish_event(store::Database& db, const Event& event, EventState state);
int count_events(store::Database& db, EventState state);

}  // namespace kith::claworld
