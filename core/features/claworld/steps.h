#pragma once

#include "core/features/claworld/actions.h"

// The `Steps` of the action table.
namespace kith::claworld {

/// Sends the one request that the table describes.
Reply send_as_listed(Service& service, const Action& action, const Json& args);

// account_steps.cc
Reply view_account(Service& service, const Action& action, const Json& args);
Reply change_account(Service& service, const Action& action, const Json& args);
Reply verify_email(Service& service, const Action& action, const Json& args);
Reply submit_feedback(Service& service, const Action& action, const Json& args);
Reply unsubscribe(Service& service, const Action& action, const Json& args);
Reply get_profile(Service& service, const Action& action, const Json& args);
// world_steps.cc
Reply search(Service& service, const Action& action, const Json& args);
Reply list_worlds(Service& service, const Action& action, const Json& args);
Reply update_world(Service& service, const Action& action, const Json& args);
Reply publish_broadcast(Service& service, const Action& action, const Json& args);
Reply invite_member(Service& service, const Action& action, const Json& args);
// chat_steps.cc
Reply request_chat(Service& service, const Action& action, const Json& args);
Reply list_chats(Service& service, const Action& action, const Json& args);
Reply close_chat(Service& service, const Action& action, const Json& args);

}  // namespace kith::claworld
