#pragma once

#include "core/app/reading/schedule.h"
#include "core/runtime/runtime.h"

// The reading is one background call in which the user's own model reads the conversation since the last one, and
// proposes changes. Code checks each change before it is applied. It never delays a reply.
namespace kith::reading {

void register_reading(Runtime& runtime);

/// Reads the person's unread turns now, if there are any and the day's limit allows a reading of this urgency.
/// Call it with nothing locked, since it waits for the model. Returns whether the model was asked.
bool read_now(Runtime& runtime, const std::string& person_id, Urgency urgency);

/// Whether the turn that has just ended cannot wait: it may show a risk, or a request was handed over and the agent
/// changed nothing.
bool needs_reading_now(const PersonContext& person);

/// Has the unread turns read without waiting for a quiet spell, because the host is about to drop the conversation.
void read_soon(Runtime& runtime, PersonContext& person);

/// What `kith_status` says of the reading.
Json describe_reading(const Runtime& runtime, const PersonContext& person);

}  // namespace kith::reading
