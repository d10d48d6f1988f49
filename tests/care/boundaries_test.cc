#include "tests/care/support.h"

namespace kith::test {
namespace {

TEST(Boundaries, PlainWordsSetThemAndLiftThem) {
  const std::vector<std::array<const char*, 3>> cases{
      {"Could you text me a bit less please", "fewer", "you can message me as usual again"},
      {"quieter", "fewer", "back to normal messages please"},
      {"only message me once a day", "fewer", "text me more often"},
      {"I need some space for a week", "pause", "I'm back!"},
      {"don't message me until Friday", "pause", "ok you can text me again"},
      {"no more good mornings please", "message_kind", "bring back the good mornings"},
      {"don't ping me while I'm at work", "hours", "you can message me at work again"},
      {"Please never mention my stepdad again.", "subject", "it's ok to talk about my stepdad"},
      {"don't bring Priya up", "subject", "you can bring her up again"},
      {"少发点", "fewer", "恢复正常频率吧"},
      {"一天最多找我一次就好", "fewer", "可以像以前一样找我了"},
      {"這幾天先不要找我", "pause", "我回來了"},
      {"我想一个人静静", "pause", "你可以找我了"},
      {"以後不用跟我說晚安了", "message_kind", "繼續跟我說晚安吧"},
      {"上班时间别给我发消息", "hours", "上班也可以找我"},
      {"别再提我前任了", "subject", "现在可以聊前任了"},
      {"請不要再問我考研的事", "subject", "考研的事可以提了"}};
  for (const auto& [words, kind, lifting] : cases) {
    CareStory story;
    EXPECT_EQ(story.say(words)["handed_over"], false) << words;
    const Json listed = story.boundaries();
    EXPECT_EQ(listed.size(), 1) << words;
    if (!listed.empty()) {
      EXPECT_EQ(listed[0]["kind"], kind) << words;
    }
    story.say(lifting);
    EXPECT_EQ(story.boundaries().size(), 0) << lifting;
  }
}

TEST(Boundaries, OtherTalkSetsNone) {
  CareStory story;
  for (const char* words :
       {"I need some space on my laptop", "she said, leave me alone", "I water it once a day", "make the fan quieter",
        "give me a few days, the draft is nearly there", "don't mention the price in the email", "don't mention it!",
        "how do I tell my aunt, text me less", "the doctor said twice a day", "别提了，今天堵了一路",
        "不要提醒我买菜了", "这个药一天两次", "他说，别再找我了", "不要提前告诉她", "辣椒少放点", "别提多高兴了"}) {
    story.say(words);
    EXPECT_EQ(story.boundaries().size(), 0) << words;
  }
}

TEST(Boundaries, WhatIsUnclearIsHandedOver) {
  for (const char* words : {"don't bring him up", "only text me when it's raining", "别再提他了"}) {
    CareStory story;
    const Json turn = story.say(words);
    EXPECT_EQ(turn["handed_over"], true) << words;
    EXPECT_EQ(story.boundaries().size(), 0) << words;
  }
}

TEST(Boundaries, APauseHoldsAllButRemindersAndSaysWhy) {
  CareStory story;
  story.enable_greetings();
  story.say("remind me tomorrow at 5pm to feed the starter");
  story.say("my visa interview is tomorrow at 11");
  story.say("leave me alone for two days");
  const Sent sent = story.until("01-06 09:59");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "feed the starter");
  EXPECT_HAS(story.command("/care why 2"), "you asked for some space");
  EXPECT_FALSE(story.until("01-06 22:00").empty());
}

TEST(Boundaries, TheOneMessageOfADayGoesToTheCheckIn) {
  CareStory story;
  story.enable_greetings();
  story.say("my audition is tomorrow at 2pm");
  story.say("one message a day is enough");
  story.until("01-05 00:00");
  const Sent sent = story.until("01-06 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "your audition");
}

TEST(Boundaries, FewerIsFewerThanWhatIsBeingSent) {
  CareStory story;
  story.call("kith_companion", {{"action", "enable"}, {"types", {"morning"}}});
  const auto mornings_until = [&](std::initializer_list<const char*> evenings) {
    size_t sent = 0;
    for (const char* evening : evenings) {
      sent += story.until(evening).size();
      story.say("the bus was late again");
    }
    return sent;
  };
  EXPECT_EQ(mornings_until({"01-05 20:00", "01-06 20:00", "01-07 20:00"}), 3);
  story.say("please text me less");
  EXPECT_EQ(mornings_until({"01-08 20:00", "01-09 20:00", "01-10 20:00", "01-11 20:00"}), 1);
}

TEST(Boundaries, AGreetingIsNotShownWhatWasSaidBeforeOne) {
  CareStory story(true);
  story.enable_greetings();
  story.say_and_read("the plum tree has flowered", "[]");
  story.until("01-04 23:00");
  EXPECT_HAS(story.last_wording_prompt, "the plum tree has flowered");
  story.say("I don't want to talk about it");
  story.call("kith_boundary", {{"action", "set"}, {"kind", "subject"}, {"subject", {"gardening"}}});
  story.last_wording_prompt.clear();
  story.until("01-05 23:00");
  EXPECT_HAS(story.last_wording_prompt, "Their boundaries");
  EXPECT_LACKS(story.last_wording_prompt, "the plum tree has flowered");
}

TEST(Boundaries, ACheckInWaitsForTheEndOfWork) {
  CareStory story;
  story.say("my driving test is tomorrow at 9am");
  EXPECT_LACKS(story.context_of("don't message me during work"), "kith_setup");
  const Sent sent = story.until("01-06 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["at"], "T18:00");
}

TEST(Boundaries, OneKindOfGreetingStopsAndTheOthersGoOn) {
  CareStory story;
  story.enable_greetings();
  story.until("01-05 05:00");
  story.call("kith_boundary", {{"action", "set"}, {"kind", "message_kind"}, {"message_kind", "morning"}});
  story.say("can't sleep");
  const Sent sent = story.until("01-05 23:30");
  EXPECT_FALSE(sent.empty());
  for (const Json& message : sent) EXPECT_NE(message["kind"], "morning");
}

TEST(Boundaries, HimIsThePersonOfTheBreakUp) {
  CareStory story;
  story.say("Anselm broke up with me");
  const Json turn = story.say("don't bring him up");
  EXPECT_HAS(turn["context"]["stable"], "Anselm");
  EXPECT_TRUE(story.until("01-08 00:00").empty());
  EXPECT_HAS(story.command("/care why 1"), "asked me not to bring this up");
}

TEST(Boundaries, AModelsWordingOnAForbiddenSubjectIsNotSent) {
  CareStory story(true);
  story.call("kith_boundary", {{"action", "set"}, {"kind", "subject"}, {"subject", {"Anselm"}}});
  story.call("kith_event", {{"name", "your recital"}, {"at", "2027-01-04T15:00"}});
  story.wording = "How was your recital? Did Anselm come?";
  const Sent sent = story.until("01-05 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "your recital");
  EXPECT_LACKS(sent[0]["text"], "Anselm");
}

TEST(Boundaries, AreListedLiftedAndUndoneByCommand) {
  CareStory story;
  EXPECT_HAS(story.command("/care boundaries"), "no boundaries");
  story.say("stop asking about my thesis");
  EXPECT_HAS(story.command("/care boundaries"), "#1 no bringing up");
  EXPECT_HAS(story.command("/care boundaries lift 7"), "no such boundary");
  EXPECT_HAS(story.command("/care boundaries lift 1"), "lifted");
  story.command("/care undo");
  EXPECT_EQ(story.boundaries().size(), 1);
  story.command("/care undo");
  EXPECT_EQ(story.boundaries().size(), 0);
  EXPECT_HAS(story.refusal("kith_boundary", {{"action", "set"}, {"kind", "hours"}, {"from", "25:00"}}), "from and to");
}

TEST(Boundaries, TheReadingSetsAndLiftsOnlyOnWordsThatAskForIt) {
  CareStory story(true);
  story.say_and_read("lovely weather here",
                     R"([{"type":"boundary","quote":"lovely weather","kind":"pause","for_days":300}])");
  EXPECT_EQ(story.boundaries().size(), 0);
  story.say_and_read("I'd rather we steered clear of the whole Lisbon business",
                     R"([{"type":"boundary","quote":"steered clear","kind":"subject","subject":["Lisbon"]}])");
  ASSERT_EQ(story.boundaries().size(), 1);
  story.say_and_read("Lisbon was on the radio", R"([{"type":"boundary_lift","quote":"Lisbon was on","id":"b1"}])");
  EXPECT_EQ(story.boundaries().size(), 1);
  story.say_and_read("Lisbon is fair game these days",
                     R"([{"type":"boundary_lift","quote":"is fair game","id":"b1"}])");
  EXPECT_EQ(story.boundaries().size(), 0);
}

TEST(Boundaries, APronounStandsOnlyForSomeoneFromTheConversation) {
  CareStory story(true);
  story.say_and_read("ran into Marek at the shops", "[]");
  story.say_and_read("I'd rather we left him out of our chats",
                     R"([{"type":"boundary","quote":"left him out","kind":"subject","subject":["Quentin"]}])");
  EXPECT_EQ(story.boundaries().size(), 0);
  story.say_and_read("I'd rather we left him out from here on",
                     R"([{"type":"boundary","quote":"left him out","kind":"subject","subject":["Marek"]}])");
  EXPECT_EQ(story.boundaries().size(), 1);
}

TEST(Boundaries, AHardSpellKeepsNoNameThatWasNeverSaid) {
  CareStory story(true);
  story.say_and_read("the exam went terribly",
                     R"([{"type":"mood","quote":"went terribly","level":"setback","about":["Quentin"]}])");
  EXPECT_TRUE(story.gentle());
  EXPECT_LACKS(dump(story.call("kith_data", {{"action", "export"}})), "Quentin");
}

TEST(Greetings, MayEachUseTheUsersName) {
  CareStory story(true);
  story.call("kith_remember", {{"text", "Name is Dana"}, {"layer", "identity"}});
  story.call("kith_companion", {{"action", "enable"}, {"types", {"morning"}}});
  int day = 5;
  for (const char* wording : {"Rise and shine, Dana!", "Coffee first, Dana.", "A fresh page, Dana, all yours."}) {
    story.say_and_read("the bus was late again", "[]");
    story.wording = wording;
    const Sent sent = story.until("01-0" + std::to_string(day++) + " 12:00");
    ASSERT_EQ(sent.size(), 1);
    EXPECT_HAS(story.last_wording_prompt, "Name is Dana");
    EXPECT_EQ(sent[0]["text"], wording);
  }
}

TEST(Silence, MessagesThinOutAndComeBackWithTheUser) {
  CareStory story;
  story.enable_greetings();
  story.say("hello there");
  const size_t first = story.until("01-09 10:00").size();
  const size_t second = story.until("01-14 10:00").size();
  EXPECT_GE(first, 3);
  EXPECT_LE(first + second, 8);
  EXPECT_LE(second, 2);
  EXPECT_LE(story.until("02-14 10:00").size(), 3);
  story.say("sorry, I was away");
  EXPECT_GE(story.until("02-15 13:30").size(), 2);
}

}  // namespace
}  // namespace kith::test
