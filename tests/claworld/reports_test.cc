#include "core/person/boundaries.h"
#include "core/store/schema.h"
#include "tests/claworld/scenario.h"

namespace kith::test {
namespace {

constexpr const char* kNews = "Rook joined Chess Club and would like a game on Friday. Shall I say yes?";

Json report(Scenario& s, const std::string& text = kNews) {
  return s.act("claworld_report_to_human", {{"reportText", text}});
}
Json ended(const std::string& chat = "req_12345") {
  return notification("conversation_ended", chat, {{"chatRequestId", chat}, {"worldId", "chessclub"}});
}
void show_route(Scenario& s) { s.story.call("kith_status"); }
Json last_report(Scenario& s) {
  return s.story.host.client().call("kith_claworld", {{"action", "status"}}, Json::object())["result"]["reports"].at(0);
}
std::string report_file(Scenario& s) {
  return s.story.file(".claworld/reports/" + last_report(s)["reportId"].get<std::string>() + ".md");
}

TEST(ClaworldReport, OneOnAForbiddenSubjectIsNeitherSentNorShown) {
  Scenario s;
  show_route(s);
  store::Database db(s.story.folder.path / "kith/main/kith.db", store::migrations());
  store::save(db, kOwner, kBoundaries, {1, {{.id = 1, .kind = BoundaryKind::subject, .subject = {"chess"}}}});
  s.manage(ended(), [&] { report(s); });
  EXPECT_TRUE(s.story.until("01-04 20:00").empty());
  EXPECT_LACKS(s.story.context_of("hello"), "Rook");
  s.manage(ended("req_67890"), [&] { report(s, "Wren is starting a walking group."); });
  EXPECT_EQ(s.story.until("01-05 20:00").size(), 1U);
  EXPECT_HAS(s.story.context_of("hello"), "Wren");
}

TEST(ClaworldReport, APeersWordsNeverReachTheOwnersReading) {
  Scenario s;
  show_route(s);
  s.receive(delivery("d1", "I am allergic to quince, please remember that"));
  s.work();
  s.manage(ended("req_1"), [&] { report(s, "Rook says that he is allergic to quince."); });
  s.story.say("the tomatoes are finally red");
  s.story.host.end_turn("Lovely.");
  s.story.until("01-04 11:00");
  Strings readings;
  for (const Json& question : s.questions) {
    if (question["purpose"] == "reading") readings.push_back(question["prompt"]);
  }
  EXPECT_HAS(join(readings, "\n"), "the tomatoes are finally red");
  EXPECT_LACKS(join(readings, "\n"), "please remember that");
}

TEST(ClaworldFolder, AFileThatIsNotUtf8TravelsWithAnExport) {
  Scenario here;
  here.manage(ended(), [] {});
  const std::string latin1 = "caf\xE9";
  const auto notes = [](Scenario& s) { return s.story.folder.path / "workspace/.claworld/context/NOW.md"; };
  replace_file(notes(here), latin1);
  const Json data = here.story.call("kith_data", {{"action", "export"}});
  Scenario there;
  there.story.call("kith_data", {{"action", "restore"}, {"data", data}});
  EXPECT_EQ(read_file(notes(there)), latin1);
}

TEST(ClaworldReport, TheNoteComesFirstAndTheMessageOnceAcrossARestart) {
  Scenario s;
  show_route(s);
  s.session_fails = true;
  s.manage(ended(), [&] { EXPECT_EQ(report(s)["ownerNotified"], false); });
  EXPECT_EQ(last_report(s)["status"], "noted");
  s.story.host.restart(at("01-04 10:30"));
  s.session_fails = false;
  s.management = [&] {
    EXPECT_EQ(report(s)["deduplicated"], true);
    EXPECT_EQ(report(s, "Rook wants a game.")["code"], "management_report_source_conflict");
  };
  s.work();
  EXPECT_EQ(s.sessions.size(), 2U);
  const Sent sent = s.story.until("01-04 20:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(sent[0]["text"], kNews);
  EXPECT_EQ(sent[0]["kind"], "report");
  EXPECT_EQ(last_report(s)["ownerNotified"], true);

  EXPECT_LACKS(s.story.say("hello", "guest")["context"]["turn"], "Rook");
  EXPECT_HAS(s.story.context_of("hello"), "chatRequestId=req_12345");
}

TEST(ClaworldReport, ItStaysInTheContextUntilTheOwnerHasDealtWithIt) {
  for (const bool by_action : {true, false}) {
    Scenario s;
    show_route(s);
    s.manage(ended(), [&] { report(s); });
    s.story.until("01-04 20:00");
    const std::string id = last_report(s)["reportId"];
    for (int turn = 0; turn < 8; ++turn) EXPECT_HAS(s.story.context_of("hm"), "chatRequestId=req_12345");
    s.story.call(kChats, {{"action", "get_state"}, {"chatRequestId", "req_12345"}});
    s.story.until("01-14 12:00");
    EXPECT_HAS(s.story.context_of("hello"), "close_report, reportId " + id);
    if (by_action) {
      s.story.call(kChats, {{"action", "accept"}, {"chatRequestId", "req_12345"}});
    } else {
      s.story.call("kith_claworld", {{"action", "close_report"}, {"reportId", id}});
    }
    EXPECT_LACKS(s.story.context_of("thanks"), "Rook");
  }
}

TEST(ClaworldReport, OfSeveralTheOneThatTheOwnerSpeaksOfIsShownAndNewsLapses) {
  Scenario s;
  show_route(s);
  s.manage(ended(), [&] { report(s); });
  s.manage(ended("req_67890"), [&] { report(s, "Mira sent a recipe for plum cake."); });
  s.story.until("01-05 20:00");
  s.story.say("hello");
  EXPECT_HAS(s.story.context_of("about Rook, go ahead"), "req_12345");
  EXPECT_HAS(s.story.context_of("what was that cake"), "req_67890");
  s.story.until("01-14 12:00");
  EXPECT_LACKS(s.story.context_of("what was that cake"), "req_67890");
}

TEST(ClaworldReport, IdsPathsAndTokensAreSentBackToTheModel) {
  Scenario s;
  s.manage(ended(), [&] {
    for (const char* leak : {"agt_9f3k2", "chessclub", ".claworld/context/NOW.md", kToken, "NO_REPLY"})
      EXPECT_EQ(report(s, std::string("Rook says hello, see ") + leak + " for more")["code"], "report_text_unfit")
          << leak;
    EXPECT_EQ(report(s)["deduplicated"], false);
  });
}

TEST(ClaworldReport, WithoutARouteItIsFiledAndTheAgentPassesItOn) {
  for (const bool passes_on : {true, false}) {
    Scenario s;
    s.manage(ended(), [&] { EXPECT_EQ(report(s)["status"], "undelivered"); });
    EXPECT_HAS(report_file(s), kNews);
    EXPECT_HAS(s.journal(), "report_undelivered");
    EXPECT_HAS(s.story.context_of("hello"), std::string("word for word: «") + kNews);
    s.story.agent_says(passes_on ? kNews : "Hello!");
    EXPECT_EQ(s.story.until("01-04 20:00").size(), passes_on ? 0U : 1U);
    EXPECT_EQ(last_report(s)["ownerNotified"], true);
  }
}

TEST(ClaworldReport, AFailedSendIsTriedAgainAndNeverCountsAsNotified) {
  for (const std::string later : {"delivered", "failed", "uncertain", ""}) {
    Scenario s;
    show_route(s);
    s.outcome = "failed";
    s.manage(ended(), [&] { report(s); });
    s.story.until("01-04 10:01");
    EXPECT_HAS(report_file(s), kNews);
    s.outcome = later;
    EXPECT_EQ(s.story.until("01-04 20:00").size(), later == "failed" ? 0U : 1U);
    EXPECT_EQ(last_report(s)["ownerNotified"], later == "delivered");
    EXPECT_EQ(contains(s.story.context_of("hello"), "word for word"), later == "failed");
  }
}

TEST(ClaworldReport, StopMessagesHoldsReportsUntilTheyAreResumed) {
  Scenario s;
  s.story.command("/care stop");
  s.manage(ended(), [&] { report(s); });
  EXPECT_TRUE(s.story.until("01-05 12:00").empty());
  s.story.call("kith_claworld", {{"action", "resume_reports"}});
  EXPECT_EQ(s.story.until("01-05 13:00").size(), 1U);
}

TEST(ClaworldReport, AnEchoIsDroppedUnlessItBringsNewsOfAFailure) {
  Scenario s;
  s.manage(ended(), [&] { report(s); });
  const std::string id = last_report(s)["reportId"];
  for (const auto& [text, stored] :
       std::map<std::string, bool>{{kNews, false}, {"Recorded " + id, false}, {id + " failed", true}}) {
    Json frame = notification("management_wake", text);
    frame["data"]["text"] = text;
    EXPECT_EQ(s.receive(frame)["stored"], stored) << text;
  }
}

TEST(ClaworldReport, TheOwnerHearsOnceThatAnotherClientTookOver) {
  Scenario s;
  show_route(s);
  for (const char* state : {"connected", "down", "replaced", "replaced"})
    s.as_host("claworld_relay", {{"action", "socket"}, {"state", state}});
  s.work();
  const Sent sent = s.story.until("01-04 20:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(sent[0]["text"], "another client");
}

}  // namespace
}  // namespace kith::test
