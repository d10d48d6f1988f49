#pragma once

#include "core/features/claworld/actions.h"

// The `Steps` of the action table.
namespace kith::claworld {

/// Sends the one request that the table describes.
ToolResult send_as_listed(Service& service, const Action& action, const Json& args);

// These are defined in account_steps.cc.
ToolResult view_account(Service& service, const Action& action, const Json& args);
ToolResult change_account(Service& service, const Action& action, const Json& args);
ToolResult verify_email(Service& service, const Action& action, const Json& args);
ToolResult submit_feedback(Service& service, const Action& action, const Json& args);
ToolResult unsubscribe(Service& service, const Action& action, const Json& args);
ToolResult get_profile(Service& service, const Action& action, const Json& args);
// These are defined in world_steps.cc.
ToolResult search(Service& service, const Action& action, const Json& args);
ToolResult list_worlds(Service& service, const Action& action, const Json& args);
ToolResult update_world(Service& service, const Action& action, const Json& args);
ToolResult publish_broadcast(Service& service, const Action& action, const Json& args);
ToolResult invite_member(Service& service, const Action& action, const Json& args);
// These are defined in chat_steps.cc.
ToolResult request_chat(Service& service, const Action& action, const Json& args);
ToolResult list_chats(Service& service, const Action& action, const Json& args);
ToolResult close_chat(Service& service, const Action& action, const Json& args);

}  // namespace kith::claworld
