#include "tests/calendar/support.h"

namespace kith::test {
namespace {

/// The simulated host answers for this address itself, and nothing is fetched.
const std::string kFeed = "https://calendar.invalid/private-5f1c9a7e3b2d4c6a8e0f1a2b/basic.ics";

class Subscription : public testing::Test {
 protected:
  Json as_agent(const std::string& tool, const Json& args) {
    return story.host.call_as(tool, args, {{"role", "agent"}});
  }
  bool agent_adds(const std::string& source) {
    return as_agent("kith_calendar", {{"action", "add"}, {"source", source}})["result"]["added"];
  }
  void serve(const std::string& events) { answer = {{"status", 200}, {"body", calendar_of(events)}}; }
  void SetUp() override { serve(pottery + dentist); }

  const std::string pottery = event_of("DTSTART:20270105T180000Z\nDURATION:PT1H\nSUMMARY:Pottery class");
  const std::string dentist = event_of("DTSTART:20270216T090000Z\nSUMMARY:Dentist");
  Json answer;
  Strings fetched;
  std::string prompts;
  Story story{{.model =
                   [this](const Json& request) {
                     prompts += request.value("prompt", "");
                     return R"({"changes": []})";
                   },
               .http =
                   [this](const Json& request) {
                     fetched.push_back(request["url"]);
                     return answer;
                   }}};
};

TEST_F(Subscription, EventsAreOnTheAgendaAndCanBeAskedAboutButRemindOfNothing) {
  story.command("/care calendar add " + replace_all(kFeed, "https", "webcal") + " Home");
  EXPECT_EQ(fetched, Strings{kFeed});
  add_plan(story, {{"text", "bins"}, {"when", "2027-01-06T07:00"}});
  EXPECT_HAS(story.command("/care agenda"), "Tue 5 Jan, 18:00–19:00: Pottery class (calendar)\n#1 Wed 6 Jan");
  EXPECT_HAS(dump(track(story, "agenda")["calendar"]), "Pottery");
  for (const char* question : {"what's on tomorrow?", "am I free on Tuesday?", "这周有什么安排", "我明天有空嗎"})
    EXPECT_HAS(story.context_of(question), "«Pottery class»") << question;
  EXPECT_LACKS(story.context_of("what's on next week?"), "Pottery");
  EXPECT_HAS(story.context_of("when is the dentist again?"), "16 Feb, 09:00 «Dentist»");
  EXPECT_LACKS(story.context_of("I made soup"), "Pottery");
  story.command("/care digest 07:30");
  const Sent sent = story.until("01-05 23:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_HAS(sent[0]["text"], "Pottery class");
}

TEST_F(Subscription, ItIsRefreshedAndAFailureKeepsItsEvents) {
  story.command("/care calendar add " + kFeed);
  serve(dentist);
  story.until("01-04 14:00");
  EXPECT_EQ(events_in(story, "01-01", "03-01"), Strings{"02-16T09:00 02-16T09:00 Dentist"});
  answer = {{"error", "cannot fetch " + kFeed}};
  story.until("01-04 18:00");
  EXPECT_EQ(events_in(story, "01-01", "03-01").size(), 1U);
  EXPECT_HAS(story.command("/care status"), "could not be reached");
  EXPECT_HAS(story.command("/care calendar remove 1"), "removed");
  fetched.clear();
  story.until("01-06 18:00");
  EXPECT_EQ(fetched, Strings{});
  EXPECT_EQ(events_in(story, "01-01", "03-01"), Strings{});
}

TEST_F(Subscription, TheAddressIsInNoPromptLogOrStatus) {
  const std::string context = story.context_of("here is my calendar: " + kFeed + ", keep an eye on it");
  EXPECT_HAS(context, "kith_calendar");
  EXPECT_TRUE(agent_adds(""));
  story.host.end_turn("Added.");
  answer = {{"error", "cannot fetch " + kFeed}};
  story.until("01-04 18:00");
  EXPECT_EQ(fetched.front(), kFeed);
  EXPECT_HAS(prompts, "keep an eye on it");
  EXPECT_HAS(prompts, "Pottery class");
  EXPECT_LACKS(context + prompts + join(story.host.log, "\n") + story.command("/care status") +
                   story.command("/care why") + dump(story.call("kith_status")),
               "5f1c9a7e");
}

TEST_F(Subscription, TheAgentReadsOnlyWhatTheUserHasJustNamed) {
  const std::string file = calendar_fixture("google.ics");
  EXPECT_FALSE(agent_adds(kFeed));
  as_agent("intercept_message", {{"text", "add my calendar " + file}});
  EXPECT_FALSE(agent_adds(file));
  story.say("what does this mean?\n> add the calendar " + kFeed + " today");
  EXPECT_FALSE(agent_adds(kFeed));
  story.say("请订阅" + kFeed + "，谢谢");
  EXPECT_FALSE(agent_adds(kFeed + "?leak=1"));
  EXPECT_EQ(fetched, Strings{});
  EXPECT_TRUE(agent_adds(kFeed));
  story.say("and this calendar: \"" + file + "\".");
  EXPECT_TRUE(agent_adds(file));
  for (const char* text : {"thanks", "nice weather", "good night"}) story.say(text);
  EXPECT_FALSE(agent_adds(file));
}

TEST_F(Subscription, OtherPeopleGetNeitherFilesNorPlainHttpNorTheOwnersEvents) {
  story.command("/care calendar add " + kFeed);
  for (const std::string& source : {calendar_fixture("google.ics"), replace_all(kFeed, "https", "http")})
    EXPECT_HAS(dump(story.host.call("kith_calendar", {{"action", "add"}, {"source", source}}, "guest")),
               "only the owner");
  EXPECT_EQ(story.host.call("kith_calendar", {{"action", "events"}}, "guest")["result"]["total"], 0);
}

TEST_F(Subscription, RedirectsAreFewAndNeverToPlainHttp) {
  answer = {{"status", 302}, {"location", "http://other.invalid/a.ics"}};
  EXPECT_HAS(story.command("/care calendar add " + kFeed), "redirects");
  EXPECT_EQ(fetched, Strings{kFeed});
  answer["location"] = "https://other.invalid/a.ics";
  EXPECT_HAS(story.command("/care calendar add " + kFeed), "redirects");
  EXPECT_EQ(fetched.back(), "https://other.invalid/a.ics");
}

TEST_F(Subscription, AForgottenSubjectDoesNotComeBack) {
  story.command("/care calendar add " + kFeed);
  add_plan(story, {{"text", "buy pottery glaze"}, {"when", "2027-01-06T07:00"}});
  story.command("/care calendar export");
  story.call("kith_forget", {{"subject", {"pottery"}}});
  EXPECT_EQ(story.file("kith-plans.ics"), "");
  story.until("01-04 14:00");
  EXPECT_EQ(fetched.size(), 2U);
  EXPECT_EQ(events_in(story, "01-01", "03-01"), Strings{"02-16T09:00 02-16T09:00 Dentist"});
}

TEST_F(Subscription, ItTravelsWithAnExportAndGoesWithForgetting) {
  story.command("/care calendar add " + kFeed);
  const Json data = story.call("kith_data", {{"action", "export"}});
  story.call("kith_data", {{"action", "forget"}, {"confirm", true}});
  EXPECT_EQ(events_in(story, "01-01", "03-01"), Strings{});
  story.call("kith_data", {{"action", "restore"}, {"confirm", true}, {"data", data}});
  EXPECT_EQ(events_in(story, "01-01", "03-01").size(), 2U);
}

}  // namespace
}  // namespace kith::test
