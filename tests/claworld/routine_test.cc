#include "tests/claworld/scenario.h"

namespace kith::test {
namespace {

void with_prose_model(Scenario& s, const Json& frame) {
  s.session_says = "I see that something has happened.";
  s.model = [](const Json& /*question*/) { return "How interesting."; };
  s.manage(frame, [] {});
  s.wait_and_work(1min);
}

Strings reports_of(Scenario& s) {
  const Json status = s.story.call("kith_claworld", {{"action", "status"}});
  EXPECT_EQ(status["waitingEvents"], 0);
  Strings texts;
  for (const Json& report : status["reports"]) texts.push_back(report["reportText"]);
  return texts;
}

TEST(ClaworldRoutine, ANewcomerIsReportedOnlyForAGoalAndNeverApproached) {
  for (const auto& [goals, reported] :
       {std::pair{"- Find a chess partner.", true}, {"## Chess\n- Join a world for bakers.", false}}) {
    Scenario s;
    s.story.call("kith_claworld", {{"action", "write"}, {"file", "NOW"}, {"text", goals}});
    Json frame = notification("world_member_joined", "n1");
    frame["data"]["text"] = "Rook joined Chess Club.";
    with_prose_model(s, frame);
    const Strings asked{"On Claworld: “Rook joined Chess Club.” Shall I ask for a chat?"};
    EXPECT_EQ(reports_of(s), reported ? asked : Strings{});
    EXPECT_TRUE(s.requests.empty());
  }
}

TEST(ClaworldRoutine, TheOwnerIsAskedAboutAChatRequest) {
  for (const auto& [peer, asker] : {std::pair{"Rook", "Rook"}, {"<think>", "Someone"}}) {
    Scenario s;
    const Json request{{"chatRequestId", "req_1"}, {"counterparty", {{"displayName", peer}}}};
    s.answers["GET /v1/chat-requests?agentId=agt_me"] = {answered(200, {{"pendingRequests", {request}}})};
    with_prose_model(s, notification("chat_request_created", "n1", {{"chatRequestId", "req_1"}}));
    EXPECT_EQ(reports_of(s), Strings{asker + std::string(" asks for a chat on Claworld. Shall I accept?")});
  }
}

TEST(ClaworldRoutine, AModelThatUsedAToolMayEndInItsOwnWords) {
  Scenario s;
  s.session_says = "Nothing here matters to the owner.";
  s.manage(notification("world.broadcast_published", "n1"), [&] { s.act("kith_claworld", {{"action", "status"}}); });
  EXPECT_TRUE(s.questions.empty());
  EXPECT_EQ(reports_of(s), Strings{});
}

}  // namespace
}  // namespace kith::test
