#pragma once

#include <optional>
#include <vector>

#include "core/features/followup/items/item.h"

// When a series or an appointment takes place and is reminded of, and when a nag follows.
namespace kith::followup {

/// Whether the item's reminders are worked out from a repeat or from lead times.
inline bool has_timetable(const Item& item) { return item.repeats() || item.is_appointment(); }

/// The zone in which the item's clock times are meant.
Zone zone_of_plan(const PersonContext& person, const Item& item);

/// The occurrences after `after` that still stand: moved ones at their new time, and none that is done, skipped or
/// within a pause.
std::vector<Instant> standing_occurrences(const PersonContext& person, const Item& item, Instant after, size_t limit);

struct PlannedReminder {
  Instant at;
  Instant occurrence;
  /// It comes whole days ahead at no stated clock time, so it waits for a waking hour.
  bool loose = false;
};

/// The reminders that the timetable still has to send, without nags and snoozes.
std::vector<PlannedReminder> planned_reminders(const PersonContext& person, const Item& item, size_t limit);
/// Those of them whose time has come. There are several after downtime.
std::vector<PlannedReminder> reminders_due(const PersonContext& person, const Item& item);

/// Sets `due_at` and the status from the timetable.
void follow_timetable(const PersonContext& person, Item& item);

/// Ends the pause at this time, or at its own end if that is earlier.
void end_pause(Schedule& schedule, Instant at);
/// After the clock was set back, leaves out again what the pauses that have ended since the present time left out.
void restore_pauses(const PersonContext& person, Item& item);

void record_outcome(Item& item, const Occurrence& occurrence);
/// The occurrence that "done" means when it is said at this time.
std::optional<Occurrence> occurrence_meant(const PersonContext& person, const Item& item, Instant said_at);

/// Plans the first nag for a reminder that has already gone. It comes at night only if it is night now.
void begin_nagging(const PersonContext& person, Schedule& schedule);
/// Whether the nag that is planned may come at night: the user asked for that, or it is among the first few that follow
/// a reminder in the night.
bool nag_may_wake(const PersonContext& person, const Item& item);

/// Notes that a reminder has just gone, and plans the nag that follows it.
void note_reminder_sent(const PersonContext& person, Item& item);
/// Takes that back after the host could not deliver the reminder that was due at this time.
void note_reminder_unsent(const PersonContext& person, Item& item, Instant due_at);

/// Keeps the clock times of a series in the person's new zone. `corrected` means that the old zone was only assumed,
/// and then an appointment keeps its clock time too.
void move_timetable_to_zone(const PersonContext& person, Item& item, const Zone& old, bool corrected);

}  // namespace kith::followup
