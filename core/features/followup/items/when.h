#pragma once

#include "core/features/followup/plans/plan_changes.h"

namespace kith::followup {

/// The one time that ISO 8601 or plain words name. With `old`, the words are a change to that time.
Result<Moment> read_moment(const Present& present, std::string_view words, std::optional<Moment> old = std::nullopt);

/// A time ahead, from ISO 8601 or plain words. With `moving`, the words are a change to that item's time.
Result<Moment> read_when(const PersonContext& person, std::string_view words, const Item* moving = nullptr);

/// The same as a change takes it. A local date or clock time stays as it was given, and the change checks it.
Result<PlanTime> read_plan_time(const PersonContext& person, std::string_view words, const Item* moving = nullptr);

}  // namespace kith::followup
