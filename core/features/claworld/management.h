#pragma once

#include <string>

#include "core/features/claworld/actions.h"
#include "core/features/claworld/event.h"
#include "core/person/person_context.h"
#include "core/runtime/runtime.h"

// In a Management turn the model decides, in the background, what to do about one Claworld event. This file has what
// it is told, and the limits that hold whatever it then tries to do.
namespace kith::claworld {

struct Briefing {
  std::string system, message;
};
/// This reads files, so it is for use outside a transaction.
Briefing brief_management(Runtime& runtime, const Account& account, const Event& event);

/// The arguments with which the turn for `event` may take the action: a chat request gets the event's world.
ToolResult admit_action(PersonContext& person, const Account& account, const Event& event, const Action& action,
                        Json args);
/// Settles an approach that was admitted. One that surely reached nobody costs nothing, and may be tried again.
void settle_action(PersonContext& person, int64_t event_number, const Action& action, const Json& args,
                   const ToolResult& reply);

}  // namespace kith::claworld
