#include "tests/support/story.h"

namespace kith::test {
namespace {

/// `MM-DDTHH:MM matter` for each reminder that a message sets.
Strings reminders_of(const std::string& text) {
  Story story;
  Strings found;
  const Json turn = story.say(text);
  for (const Json& hook : turn["hooks"])
    found.push_back(hook["due_at"].get<std::string>().substr(5, 11) + " " + hook["matter"].get<std::string>());
  return found;
}

TEST(Request, NamesItsMatterAndTime) {
  const std::vector<std::pair<std::string, Strings>> cases{
      {"Remind me tomorrow at 3 to call the bank", {"01-05T15:00 call the bank"}},
      {"[Mon 2027-01-04 10:00 GMT+0] could you remind me to call Sam at 5pm please?", {"01-04T17:00 call Sam"}},
      {"下周一早上8点提醒我交房租", {"01-11T08:00 交房租"}},
      {"remind me in one hour to drain the beans", {"01-04T11:00 drain the beans"}},
      {"remind me to turn the oven on at 5", {"01-04T17:00 turn the oven on"}},
      {"remind me to buy stamps at 4", {"01-04T16:00 buy stamps"}},
      {"remind me at 4 to check if the parcel came", {"01-04T16:00 check if the parcel came"}},
      {"remind me tomorrow at 9 that the vet is at 3", {"01-05T09:00 the vet is at 3"}},
      {"remind me at 5pm to ring Jo. what's the weather like?", {"01-04T17:00 ring Jo"}},
      {"明早七点提醒我热饭 下午四点提醒我去酒吧", {"01-05T07:00 热饭", "01-05T16:00 去酒吧"}},
      {"set a timer for 12 minutes", {"01-04T10:12 your timer is up"}},
      {"set an alarm for 6:15 tomorrow", {"01-05T06:15 your alarm"}},
      {"wake me up at 6", {"01-05T06:00 time to wake up"}},
      {"帮我定个明早六点半的闹钟", {"01-05T06:30 闹钟时间到了"}},
      {"幫我設一個十分鐘的計時器", {"01-04T10:10 計時結束了"}},
      {"my alarm didn't go off at 7", {}},
      {"remind me tomorrow to book a table for 7pm", {"01-05T09:00 book a table for 7pm"}},
      {"The dentist is on Friday at 2, remind me an hour before", {"01-08T13:00 The dentist"}},
      {"remind me at 2pm, no wait, make it 4pm, to email the landlord", {"01-04T16:00 email the landlord"}},
      {"remind me tomorrow at 9am to pay rent and at 5pm to fetch the parcel",
       {"01-05T09:00 pay rent", "01-05T17:00 fetch the parcel"}},
      {"明天九點提醒我繳費，下午三點提醒我開會", {"01-05T09:00 繳費", "01-05T15:00 開會"}},
      {"remind me at 6pm to buy salt and pepper, don't let me forget!", {"01-04T18:00 buy salt and pepper"}},
      {"remind me to ring Jo at 11, post the form at 2pm and feed the cat at 6pm",
       {"01-04T11:00 ring Jo", "01-04T14:00 post the form", "01-04T18:00 feed the cat"}},
      {"明天八点提醒我晨跑 中午十二点订餐 晚上六点取药", {"01-05T08:00 晨跑", "01-05T12:00 订餐", "01-05T18:00 取药"}},
      {"remind me at 2pm to leave, the train is at 3pm and the talk starts at 5pm",
       {"01-04T14:00 leave, the train is at 3pm and the talk starts at 5pm"}},
      {"Remind me what a monad is", {}},
      {"don't remind me to call the bank", {}},
      {"Proofread this: remind me tomorrow to call the bank", {}}};
  for (const auto& [text, expected] : cases) EXPECT_EQ(reminders_of(text), expected) << text;
}

TEST(Request, TakesThatFromTheMessageBefore) {
  Story story;
  story.say("The library books go back this week");
  EXPECT_EQ(story.say("remind me about that tomorrow")["hook"]["matter"], "The library books go back this week");
}

TEST(Request, IsEachItsOwnItem) {
  Story story;
  for (int hour = 11; hour < 23; ++hour) story.say("remind me at " + std::to_string(hour) + ":05 to call the bank");
  EXPECT_EQ(story.until("01-06 10:00").size(), 12U);
}

TEST(Request, WithAnImpossibleOrPastTimeSetsNothingAndSaysWhy) {
  Story story;
  for (const char* text : {"remind me at 25:99 to stretch", "remind me today at 8am to stretch"}) {
    const Json turn = story.say(text);
    EXPECT_TRUE(turn["hook"].is_null());
    EXPECT_EQ(turn["problems"].size(), 1U);
    EXPECT_HAS(turn["context"]["turn"], "No reminder was set");
  }
  EXPECT_TRUE(story.message_jobs().empty());
}

TEST(Request, PastTheLimitOfAMessageSetsNothing) {
  Story story;
  const Json turn = story.say(join(Strings(101, "remind me at 3pm to stretch"), ". "));
  EXPECT_EQ(turn["hooks"], Json::array());
  EXPECT_EQ(turn["problems"].at(0)["code"], "too_large");
}

TEST(Request, ThatIsHandedOverMakesNoPromise) {
  Story story;
  EXPECT_HAS(story.context_of("remind me every day at 8 to take my pills, except on holidays"), "kith_track");
  story.agent_says("Done, I'll remind you every day at 8.");
  EXPECT_EQ(story.call("kith_status")["items"], Json::array());
}

TEST(Request, IsNotSetTwiceByTheAgent) {
  Story story;
  const std::string text = "Remind me tomorrow at 3 to call the bank";
  const Json hook = story.say(text)["hook"];
  EXPECT_EQ(story.call("intercept_message", {{"text", text}})["hook"], hook);
  const Json again = story.host.call_as(
      "kith_track", {{"action", "add"}, {"text", "call the bank"}, {"when", "tomorrow 3pm"}}, {{"role", "agent"}});
  EXPECT_EQ(again["result"]["already_set"], true);
  EXPECT_EQ(story.call("kith_status")["counts"]["active"], 1);
}

TEST(Reply, ClosesMovesOrLeaves) {
  const std::vector<std::pair<std::string, std::string>> cases{{"I renewed my passport", "closed"},
                                                               {"stop reminding me", "closed"},
                                                               {"I finished my lunch", "01-08T15:00"},
                                                               {"I have not renewed it yet", "01-08T15:00"},
                                                               {"not yet, ask me tomorrow", "01-05T15:00"},
                                                               {"actually make it 5", "01-08T17:00"},
                                                               {"push it back two days", "01-10T15:00"},
                                                               {"I renewed my gym membership", "01-08T15:00"},
                                                               {"remind me tomorrow to buy stamps", "01-08T15:00"}};
  for (const auto& [reply, expected] : cases) {
    Story story;
    story.say("remind me on Friday at 3pm to renew my passport");
    story.say(reply);
    EXPECT_HAS(dump(story.call("kith_track", {{"action", "show"}, {"id", "kith_1"}})["item"]), expected) << reply;
  }
}

TEST(Reply, IsNotMistakenForANewRequestsTime) {
  for (const char* text : {"明天下午三点有个会，提前半小时提醒我", "The plumber comes on Thursday, remind me Wednesday",
                           "这周五晚上八点提醒我买票"}) {
    Story story;
    story.say("remind me at 8pm to call mum");
    const Json turn = story.say(text);
    EXPECT_EQ(turn["moved"], Json::array()) << text;
    EXPECT_EQ(turn["hook"]["id"], "kith_2") << text;
  }
}

TEST(Reply, ADayLaterHasToNameItsTask) {
  Story story;
  story.say("remind me on Saturday at 10 to return the library books");
  story.until("01-05 19:00");
  EXPECT_EQ(story.say("They called back, I'm so happy!")["closed"], Json::array());
  EXPECT_EQ(story.say("I returned the books already")["closed"], Json::array({"kith_1"}));
}

TEST(Reply, FindsItsItemAmongSeveralDaysLater) {
  Story story;
  story.say("remind me on Friday to pay the rent");
  story.say("remind me on Friday to call the plumber");
  story.say("remind me on Friday to call the bank");
  story.until("01-06 10:00");
  EXPECT_EQ(story.say("done")["closed"], Json::array());
  EXPECT_EQ(story.say("I already paid the rent but haven't called the plumber")["closed"], Json::array({"kith_1"}));
  EXPECT_EQ(story.say("just called the bank, all sorted")["closed"], Json::array({"kith_3"}));
}

TEST(Reply, BeforeTheCheckInMakesItNeedless) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  story.say("I have a job interview tomorrow at 3");
  story.until("01-05 16:30");
  story.say("The interview went really well!");
  EXPECT_TRUE(story.until("02-01 10:00").empty());
}

TEST(Reply, MovesTheCheckInWithItsEvent) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  story.say("I have a job interview tomorrow at 3");
  story.say("they moved the interview to Thursday at 11am");
  const Sent sent = story.until("02-01 10:00");
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(sent[0]["at"], "2027-01-07T14:00:00+00:00");
  EXPECT_HAS(sent[0]["text"], "your job interview");
}

TEST(AClockTime, ThatTheWordsPutInDoubtIsLeftToTheAgent) {
  for (const char* words :
       {"remind me tomorrow at 7 to start supper", "remind me on Friday at 6 to make breakfast",
        "I'm on nights, remind me at 4 to turn the patient", "remind me at 2, actually 5, to call Ana",
        "remind me tomorrow at 4 to wake the baby", "明天七点提醒我做晚饭"}) {
    Story story;
    story.until("01-04 22:30");
    const Json turn = story.say(words);
    EXPECT_TRUE(turn["hooks"].empty()) << words;
    EXPECT_EQ(turn["handed_over"], true) << words;
  }
}

TEST(AClockTime, IsTakenWhereTheWordsLeaveNoDoubt) {
  for (const auto& [words, due] : {std::pair{"at 6 to wake the twins for school", "01-05T06:00"},
                                   {"at 3 to get up and stretch", "01-05T15:00"},
                                   {"at 9 to book a table for dinner", "01-05T09:00"}})
    EXPECT_HAS(Story().say(std::string("remind me tomorrow ") + words)["hooks"].at(0)["due_at"], due);
}

TEST(ALikeness, IsNoRequest) { EXPECT_TRUE(Story().say("you remind me of my sister at 17")["hooks"].empty()); }

TEST(ALeadTime, GivesTheTaskFirstAndThenItsOccasion) {
  Story story;
  story.say("my exam is thursday at 9am remind me the night before to charge the calculator");
  EXPECT_EQ(story.until("01-07 00:00").at(0)["text"], "Reminder: charge the calculator (my exam is thursday at 9am)");
}

}  // namespace
}  // namespace kith::test
