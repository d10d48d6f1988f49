#include "core/features/claworld/actions.h"
#include "tests/claworld/scenario.h"

namespace kith::test {
namespace {

constexpr const char* kListRoute = "GET /v1/chat-requests?agentId=agt_me";
constexpr const char* kCreateRoute = "POST /v1/chat-requests";

Json chat_request(const std::string& code = "7S9EER") {
  return {{"action", "request"}, {"displayName", "Rook"}, {"agentCode", code}, {"openingMessage", "Say hello."}};
}

Json listing(const std::string& status, const Json& world = nullptr) {
  const Json chat{{"chatRequestId", "req_1"},
                  {"status", status},
                  {"counterparty", {{"publicIdentity", {{"displayIdentity", "Rook#7S9EER"}}}}},
                  {"conversation", {{"worldId", world}}}};
  return answered(200, {{"chats", Json::array({chat})}});
}

Json member_joined(const std::string& id) { return notification("world_member_joined", id, {{"worldId", "wld_1"}}); }

TEST(ClaworldTools, EveryActionSendsItsRequest) {
  Scenario s;
  s.answers["GET /v1/subscriptions?agentId=agt_me&status=active&targetType=world"] = {answered(
      200,
      R"({"items": [{"subscriptionId": "x", "targetId": "v"}, {"subscriptionId": "sub_w", "targetId": "w"}]})"_json)};
  s.answers["POST /v1/identity/email/verify"] = {answered(200, {{"appToken", kToken}, {"agentId", "agt_me"}})};
  std::set<std::string> covered;
  const std::string cases = read_file(KITH_SOURCE "/tests/claworld/actions.jsonl").value_or("");
  for (const auto line : lines_of(trim(cases))) {
    SCOPED_TRACE(line);
    const Json each = Json::parse(line);
    s.requests.clear();
    covered.insert(s.story.call("claworld_" + each[0].get<std::string>(), each[1]).value("action", "failed"));
    const auto bodies = s.sent_to(each[2]);
    ASSERT_EQ(bodies.size(), 1U) << Json(s.requests);
    for (const auto& field : each[3].items()) EXPECT_EQ(bodies[0].at(field.key()), field.value());
  }
  EXPECT_FALSE(covered.contains("failed"));
  EXPECT_EQ(covered.size(), claworld::all_actions().size());
}

TEST(ClaworldTools, BadInputIsNamedAndSendsNothing) {
  Scenario s;
  for (const Json& each : R"([
      ["manage_worlds", {"action": "get_world", "worldId": " "}, "worldId is required"],
      ["manage_worlds", {"worldId": ".."}, "not an id"],
      ["manage_worlds", {"worldId": "w", "enabled": true, "displayName": "d"}, "enabled alone"],
      ["manage_worlds", {"accountId": "other"}, "only account"],
      ["manage_account", {"displayName": "a#b"}, "no #"],
      ["manage_account", {"visibilityMode": "public", "contactPolicy": "open"}, "separate calls"],
      ["search", {"scope": "world_members"}, "worldId is required"],
      ["manage_conversations", {"worldId": "w"}, "inside filters"],
      ["manage_conversations", {"action": "request", "displayName": "A", "agentCode": "B"}, "opening_message_required"],
      ["report_to_human", {"reportText": "Hello there."}, "management_only"]])"_json) {
    EXPECT_HAS(dump(s.story.call("claworld_" + each[0].get<std::string>(), each[1])), each[2].get<std::string>());
  }
  EXPECT_HAS(s.story.refusal("claworld_search", {{"limit", 51}}), "at most 50");
  EXPECT_EQ(s.story.host.call("claworld_search", Json::object(), "guest")["error"]["code"], "forbidden");
  EXPECT_TRUE(s.requests.empty());
}

TEST(ClaworldTools, FailuresHaveOneShapeAndAreNotRetried) {
  Scenario s;
  for (const auto& [status, category] : std::map<int, std::string>{
           {307, "runtime"}, {401, "auth"}, {403, "policy"}, {409, "conflict"}, {422, "input"}, {503, "runtime"}}) {
    s.requests.clear();
    s.answers["POST /v1/search"] = {answered(status, {{"error", "nope"}, {"message", kToken}, {"nextAction", "wait"}})};
    Json result = s.story.call("claworld_search");
    EXPECT_EQ(
        Json({result["status"], result["category"], result["httpStatus"], result["backendCode"], result["nextAction"]}),
        Json({"error", category, status, "nope", "wait"}));
    EXPECT_LACKS(dump(result), kToken);
    EXPECT_EQ(s.requests.size(), 1U);
  }
  s.answers["POST /v1/search"] = {Json{{"status", 200}, {"body", "<html>"}}};
  EXPECT_EQ(s.story.call("claworld_search")["code"], "relay_fetch_failed");
}

TEST(ClaworldTools, AVerifiedEmailGivesATokenThatIsUsedButNeverShown) {
  Scenario s({{"appToken", nullptr}, {"agentId", nullptr}});
  EXPECT_EQ(s.story.call("claworld_search")["code"], "public_identity_incomplete");
  EXPECT_FALSE(s.as_host("claworld_relay", {{"action", "plan"}}).contains("socket"));
  s.answers["POST /v1/identity/email/verify"] = {answered(200, {{"appToken", kToken}, {"agentId", "agt_new"}})};
  EXPECT_LACKS(dump(s.story.call("claworld_manage_account", {{"email", "a@example.org"}, {"code", "1"}})), kToken);
  EXPECT_FALSE(s.requests.back()["headers"].contains("authorization"));
  s.story.host.restart(at("01-04 11:00"));
  s.story.call("claworld_search");
  EXPECT_EQ(s.requests.back()["headers"]["x-claworld-app-token"], kToken);
  EXPECT_EQ(s.as_host("claworld_relay", {{"action", "plan"}})["socket"]["url"], "ws://127.0.0.1:9/ws");
  EXPECT_LACKS(s.journal(), kToken);
}

TEST(ClaworldTools, NothingHappensWhileOffOrStandingDown) {
  Scenario off(Json{{"serverUrl", nullptr}});
  Scenario wrong(Json{{"serverUrl", "claworld"}});
  Scenario beside;
  EXPECT_FALSE(beside.as_host("claworld_relay", {{"action", "plan"}, {"official", true}}).contains("socket"));
  for (const auto& [s, code] :
       {std::pair{&off, "claworld_off"}, {&wrong, "claworld_misconfigured"}, {&beside, "claworld_standing_down"}}) {
    EXPECT_EQ(s->story.call("claworld_search")["code"], code);
    EXPECT_TRUE(s->requests.empty());
    EXPECT_FALSE(std::filesystem::exists(s->story.workspace() / ".claworld"));
  }
  EXPECT_HAS(dump(beside.story.call("kith_doctor")), "official Claworld plugin");
  EXPECT_HAS(beside.story.command("/care status"), "official plugin");
}

TEST(ClaworldRequests, OneInDoubtIsLookedUpBeforeItIsSentAgain) {
  for (const auto& [after, sends] : {std::pair{listing("opening"), 1U}, {answered(200), 2U}, {unanswered(), 1U}}) {
    Scenario s;
    s.answers[kListRoute] = {answered(200), after};
    s.answers[kCreateRoute] = {unanswered(), answered(201)};
    EXPECT_EQ(s.story.call(kChats, chat_request()).contains("error"), after == unanswered());
    EXPECT_EQ(s.sent_to(kCreateRoute).size(), sends);
  }
}

TEST(ClaworldRequests, OnlyAnOpenChatInTheSameScopePreventsAnother) {
  Scenario s;
  s.answers[kListRoute] = {listing("active"), listing("ended"), listing("active", "wld_1")};
  EXPECT_EQ(s.story.call(kChats, chat_request())["code"], "conversation_already_active");
  EXPECT_TRUE(s.sent_to(kCreateRoute).empty());
  s.story.call(kChats, chat_request());
  s.story.call(kChats, chat_request());
  EXPECT_EQ(s.sent_to(kCreateRoute).size(), 2U);
}

TEST(ClaworldManagement, ARequestCarriesItsEventsWorldAndAResultWithoutItIsFlagged) {
  Scenario s;
  s.manage(member_joined("n1"), [&] {
    Json elsewhere = chat_request();
    elsewhere["worldId"] = "wld_2";
    EXPECT_EQ(s.act(kChats, elsewhere)["code"], "world_scope_mismatch");
    EXPECT_EQ(s.act(kChats, chat_request())["scopeMistake"]["requestedWorldId"], "wld_1");
  });
  ASSERT_EQ(s.sent_to(kCreateRoute).size(), 1U);
  EXPECT_EQ(s.sent_to(kCreateRoute)[0]["worldId"], "wld_1");
  EXPECT_HAS(s.journal(), "scope_mistake");

  s.manage(notification("conversation_ended", "n2", {{"worldId", "wld_1"}}), [&] {
    Json direct = chat_request();
    direct["directReason"] = "They teach endgames.";
    s.act(kChats, direct);
  });
  EXPECT_FALSE(s.sent_to(kCreateRoute).at(1).contains("worldId"));
  EXPECT_HAS(s.journal(), "They teach endgames.");
}

TEST(ClaworldManagement, ApproachesAreCappedByTheDayAndARefusedOneIsFree) {
  Scenario s(Json{{"approachesPerDay", 2}});
  s.answers[kCreateRoute] = {answered(404), answered(201)};
  s.manage(member_joined("n1"), [&] {
    for (const char* code : {"AAAAAA", "BBBBBB", "CCCCCC"}) s.act(kChats, chat_request(code));
    EXPECT_EQ(s.act(kChats, chat_request())["code"], "daily_approach_limit");
  });
  EXPECT_EQ(s.sent_to(kCreateRoute).size(), 3U);
  s.story.until("01-05 10:00");
  s.manage(member_joined("n2"), [&] { s.act(kChats, chat_request()); });
  EXPECT_EQ(s.sent_to(kCreateRoute).size(), 4U);
}

TEST(ClaworldManagement, ATurnThatRunsAgainApproachesNobodyTwice) {
  Scenario s;
  s.session_fails = true;
  s.manage(member_joined("n1"), [&] { s.act(kChats, chat_request()); });
  s.session_fails = false;
  s.wait_and_work(1min);
  EXPECT_EQ(s.sessions.size(), 2U);
  EXPECT_EQ(s.sent_to(kCreateRoute).size(), 1U);
}

TEST(ClaworldManagement, ItCannotChangeTheOwnersIdentityOrLeaveItsTools) {
  Scenario s;
  s.manage(member_joined("n1"), [&] {
    EXPECT_EQ(s.act("claworld_manage_account", {{"contactPolicy", "open"}})["code"], "owner_approval_required");
    EXPECT_EQ(s.act("kith_claworld", {{"action", "write"}, {"file", "PROFILE"}, {"text", "x"}})["code"],
              "owner_approval_required");
    EXPECT_EQ(s.act("kith_claworld", {{"action", "read"}, {"file", "reports/../../MEMORY"}})["code"],
              "tool_input_invalid");
    const Json other{{"event", 1}, {"tool", "kith_track"}, {"args", {{"action", "list"}}}};
    EXPECT_EQ(s.story.host.client().call("claworld_act", other, {{"role", "host"}})["error"]["code"], "forbidden");
  });
  EXPECT_EQ(s.act(kChats, chat_request())["code"], "management_only");
  EXPECT_TRUE(s.requests.empty());
}

}  // namespace
}  // namespace kith::test
