#pragma once

#include "core/features/followup/plans/plan_changes.h"

// What each change does to one item. Nothing here is stored, so a refusal halfway changes nothing. `said_at` is when
// the user asked, which for the reading lies before the present.
namespace kith::followup {

/// A time on the calendar. The half that `time` leaves out comes from `old`.
Result<Moment> place_plan_time(const PlanTime& time, const Zone& zone, Instant said_at, std::optional<Instant> old);

/// The time that "move it" changes: an appointment's own, or else that of the reminder.
std::optional<Instant> own_time_of(const Item& item);

/// Sets the time, repeat, lead times and nagging of a new or known plan. It leaves the text alone.
Result<> set_plan_details(const PersonContext& person, Item& item, const PlanDetails& details, Instant said_at);
Result<> move_occurrence(const PersonContext& person, Item& item, const ChangePlan& change, Instant said_at);
Result<> remind_again(const PersonContext& person, Item& item, const PlanTime& time, Instant said_at);
Result<> skip_occurrences(const PersonContext& person, Item& item, const std::optional<PlanTime>& on, Instant said_at);
Result<> pause_plan(const PersonContext& person, Item& item, const PausePlan& pause, Instant said_at);
Result<> finish_occurrence(const PersonContext& person, Item& item, Instant said_at);
/// Ends a pause, or else takes back the last "done" of a series.
void resume_plan(const PersonContext& person, Item& item);

}  // namespace kith::followup
