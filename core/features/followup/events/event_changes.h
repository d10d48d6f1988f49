#pragma once

#include "core/features/followup/items/item.h"
#include "core/runtime/registry.h"

// The changes to events, which the reading and the agent make.
namespace kith::followup {

enum class EventKind { occasion, trouble, loss, state, topic };
constexpr auto names_of(EventKind /*unused*/) { return names("occasion", "trouble", "loss", "state", "topic"); }

/// Adds an event, or moves or renames the one with `id`. One that is already known is not added twice.
struct NoteEvent {
  static constexpr std::string_view kType = "event";
  std::string id;
  /// A few words as they would be said to the user, such as "your dad's hip operation".
  std::string name;
  std::optional<EventKind> kind;
  /// A local time such as `2027-03-09T14:00`, or a day alone.
  std::string at;
};
KITH_JSON(NoteEvent, id, name, kind, at)

enum class EventResult { over, bad, pending };
constexpr auto names_of(EventResult /*unused*/) { return names("over", "bad", "pending"); }

/// `over` ends an event with no check-in. `bad` is an update to its thread, which is then asked about as a trouble.
/// `pending` says that it has no outcome yet, which reopens one that was taken to be over before Kith asked.
struct NoteOutcome {
  static constexpr std::string_view kType = "event_outcome";
  std::string id;
  EventResult outcome = EventResult::over;
};
KITH_JSON(NoteOutcome, id, outcome)

EventKind event_kind_of(const Item& item);
/// Whether the rules alone inferred the item and nothing has come of it yet, so that the reading may still drop it.
bool is_unconfirmed(const Item& item);

void register_event_changes(Registry& registry);

}  // namespace kith::followup
