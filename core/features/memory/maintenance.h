#pragma once

#include "core/features/memory/jobs.h"
#include "core/person/person_context.h"

namespace kith::memory {

/// Plans the job for its first regular time after `after`, unless it is already planned for sooner. `since` is the
/// time of the oldest note that it has to look at.
void plan_job(const PersonContext& person, Job job, Instant after, Instant since);
/// Plans every job, because a note with the time `since` has been written.
void plan_all_jobs(const PersonContext& person, Instant since);

}  // namespace kith::memory
