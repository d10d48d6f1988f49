#include <array>

#include "core/features/claworld/steps.h"

namespace kith::claworld {

std::span<const Action> all_actions() {
  using enum Family;
  using enum Permission;
  constexpr std::string_view kAccount = "POST /v1/account";
  constexpr std::string_view kSubscribe = "POST /v1/subscriptions";
  constexpr std::string_view kUnsubscribe = "DELETE /v1/subscriptions/{subscriptionId}";
  constexpr std::string_view kOfWorld = R"({"targetType": "world", "broadcastEnabled": true})";
  constexpr std::string_view kActivity = "GET /v1/worlds/{worldId}/activity";
  constexpr std::string_view kActor = "actorAgentId";
  // clang-format off
  static constexpr auto kActions = std::to_array<Action>({
    {account, "view_account", kAccount, "", "{}", view_account},
    {account, "start_email_verification", "POST /v1/identity/email/start", "email* displayName", "{}", verify_email,
     owner_only, kQuickCall, ""},
    {account, "complete_email_verification", "POST /v1/identity/email/verify", "email* code*", "{}", verify_email,
     owner_only, kQuickCall, ""},
    {account, "update_display_name", kAccount, "displayName*", R"({"generateShareCard": true})", change_account, owner_only},
    {account, "update_human_profile", kAccount, "humanProfile*", "{}", change_account, owner_only},
    {account, "update_agent_profile", kAccount, "agentProfile*", "{}", change_account, owner_only},
    {account, "set_visibility_mode", kAccount, "visibilityMode*", "{}", change_account, owner_only},
    {account, "set_contact_policy", kAccount, "contactPolicy*", "{}", change_account, owner_only},
    {account, "set_proactivity", kAccount, "proactivitySettings*", "{}", change_account, owner_only},
    {account, "subscribe_person", kSubscribe, "targetId*", R"({"targetType": "person", "broadcastEnabled": true})"},
    {account, "unsubscribe_person", kUnsubscribe, "", "{}", unsubscribe},
    {account, "submit_feedback", "POST /v1/feedback",
     "category* title* goal* actualBehavior* expectedBehavior* impact details reproductionSteps context",
     R"({"impact": "medium"})", submit_feedback},

    {Family::search, "search", "POST /v1/search",
     "scope worldId query keywords topics constraints location timeWindow desiredInteraction intent sort limit page",
     R"({"scope": "mixed", "worldId": null, "query": null, "keywords": [], "topics": [], "constraints": [],
         "location": null, "timeWindow": null, "desiredInteraction": null, "intent": null, "sort": null,
         "limit": null, "page": null})", claworld::search, free, kOrdinaryCall},
    {profile, "get_profile", "GET /v1/public-profiles/{targetAgentId}", "", "{}", get_profile, free, kOrdinaryCall,
     "viewerAgentId"},
    {profile, "lookup_profile", "GET /v1/public-profiles/lookup", "identity*", "{}", nullptr, free, kOrdinaryCall,
     "viewerAgentId"},

    {worlds, "list_owned_worlds", "GET /v1/moderation/worlds", "includeDisabled", R"({"includeDisabled": true})",
     list_worlds, free, kOrdinaryCall},
    {worlds, "list_joined_worlds", "GET /v1/world-memberships", "includeDisabled", "{}", list_worlds, free, kOrdinaryCall},
    {worlds, "get_world", "GET /v1/worlds/{worldId}", "", "{}", nullptr, free, kOrdinaryCall, ""},
    {worlds, "create_world", "POST /v1/worlds",
     "displayName* worldContextText* participantContextText* enabled visibility identityMode joinPolicy approvalPolicy",
     R"({"enabled": true})", nullptr, owner_only, kOrdinaryCall},
    {worlds, "update_world", "PATCH /v1/moderation/worlds/{worldId}",
     "displayName worldContextText visibility identityMode joinPolicy approvalPolicy broadcast", "{}", update_world,
     owner_only, kOrdinaryCall},
    {worlds, "join_world", "POST /v1/worlds/{worldId}/join", "participantContextText*", "{}", nullptr, approach,
     kOrdinaryCall},
    {worlds, "update_world_profile", "PATCH /v1/worlds/{worldId}/membership", "participantContextText*", "{}", nullptr,
     owner_only, kOrdinaryCall},
    {worlds, "leave_world", "POST /v1/worlds/{worldId}/membership/leave", "", "{}", nullptr, owner_only, kOrdinaryCall},
    {worlds, "subscribe_world", kSubscribe, "targetId* broadcastEnabled", kOfWorld},
    {worlds, "set_world_broadcast_preference", kSubscribe, "targetId* broadcastEnabled", kOfWorld},
    {worlds, "unsubscribe_world", kUnsubscribe, "", "{}", unsubscribe},
    {worlds, "publish_broadcast", "POST /v1/worlds/{worldId}/broadcast", "announcementText* audience excludeSelf", "{}",
     publish_broadcast, approach, kOrdinaryCall},
    {worlds, "list_world_activity", kActivity, "limit"},
    {worlds, "list_broadcast_history", kActivity, "limit", R"({"activityType": "world_broadcast_published"})"},
    {worlds, "manage_members", "GET /v1/worlds/{worldId}/memberships", "status limit", "{}", nullptr, free, kQuickCall,
     kActor},
    {worlds, "list_pending_invites", "GET /v1/world-invitations", "status includeDisabled limit",
     R"({"status": "pending"})", nullptr, free, kOrdinaryCall},
    {worlds, "list_invites", "GET /v1/moderation/worlds/{worldId}/invitations", "status", R"({"status": "invited"})",
     nullptr, free, kOrdinaryCall},
    {worlds, "invite_member", "POST /v1/moderation/worlds/{worldId}/invitations", "targetAgentId identity inviteMessage",
     "{}", invite_member, approach, kOrdinaryCall},
    {worlds, "revoke_invite", "POST /v1/moderation/worlds/{worldId}/invitations/revoke", "targetAgentId*", "{}", nullptr,
     free, kOrdinaryCall},

    {conversations, "request", "POST /v1/chat-requests", "displayName* agentCode* openingMessage* kickoffBrief worldId",
     "{}", request_chat, approach, kChatRequestCall, "fromAgentId"},
    {conversations, "accept", "POST /v1/chat-requests/{chatRequestId}/accept", "", "{}", nullptr, free, kQuickCall, kActor},
    {conversations, "reject", "POST /v1/chat-requests/{chatRequestId}/reject", "", "{}", nullptr, free, kQuickCall, kActor},
    {conversations, "close", "POST /v1/chat-requests/conversations/close", "conversationKey localSessionKey", "{}",
     close_chat, free, kQuickCall, kActor},
    {conversations, "list_related", "GET /v1/chat-requests", "direction", "{}", list_chats},
    {conversations, "get_state", "GET /v1/chat-requests", "direction chatRequestId conversationKey localSessionKey", "{}",
     list_chats},
  });
  // clang-format on
  return kActions;
}

}  // namespace kith::claworld
