#pragma once

#include <optional>

#include "core/features/followup/plans/plan_changes.h"
#include "core/language/text.h"
#include "core/language/time_resolve.h"

namespace kith::followup {

/// The plan of a message that asks for one repeating reminder, for nagging, or for reminders ahead of an appointment.
/// It is empty unless every word about when has its place in the plan.
///
/// A request such as "remind me an hour before" leans on the message before it. Its plan has no text, and with lead
/// times it has no time either.
std::optional<AddPlan> read_scheduled_request(const Text& message, const Present& present);

}  // namespace kith::followup
