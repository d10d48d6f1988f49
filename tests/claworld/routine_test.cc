#include "tests/claworld/scenario.h"

namespace kith::test {
namespace {

/// The model only ever writes prose, and opens with `verdict` when it is asked about a newcomer.
void with_prose_model(Scenario& s, const Json& frame, const std::string& verdict = "Yes") {
  s.session_says = "I see that something has happened.";
  s.model = [verdict](const Json& question) {
    return contains(dump(question), "Answer Yes or No") ? verdict + ", I think." : "How interesting.";
  };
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

TEST(ClaworldRoutine, ANewcomerIsApproachedOnlyOnAYesAndForAGoal) {
  for (const auto& [goal, verdict, requests] : {std::tuple{"- Find a chess partner.", "Yes", 1U},
                                                {"- Find a chess partner.", "No", 0U},
                                                {"## Active Goals", "Yes", 0U}}) {
    Scenario s;
    s.story.call("kith_claworld", {{"action", "write"}, {"file", "NOW"}, {"text", goal}});
    with_prose_model(
        s, notification("world_member_joined", "n1", {{"worldId", "w"}, {"publicIdentity", "Rook#7S9EER"}}), verdict);
    const auto sent = s.sent_to("POST /v1/chat-requests");
    EXPECT_EQ(sent.size(), requests) << goal << verdict;
    for (const Json& request : sent) EXPECT_EQ(request["worldId"], "w");
    EXPECT_EQ(reports_of(s), Strings{});
  }
}

TEST(ClaworldRoutine, TheOwnerIsAskedAboutAChatRequest) {
  for (const auto& [peer, asker] : {std::pair{"Rook", "Rook"}, {"<think>", "Someone"}}) {
    Scenario s;
    const Json request{{"chatRequestId", "req_1"}, {"counterparty", {{"displayName", peer}}}};
    s.answers["GET /v1/chat-requests"] = {answered(200, {{"pendingRequests", {request}}})};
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
