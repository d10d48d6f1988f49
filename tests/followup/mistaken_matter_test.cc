// Words that belong to one matter, or to none, must not change another.
#include "core/features/followup/events/concern.h"
#include "core/store/schema.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

const Json kFirstItem = Json::array({"kith_1"});

TEST(MovingAReminder, ByNameSetsNoSecondOne) {
  Story story;
  story.say("Remind me tomorrow at 3pm to call the dentist");
  story.say("Remind me tomorrow at 4pm to feed the cat");
  const Json turn = story.say("Move the dentist reminder to Friday at 5pm");
  EXPECT_EQ(turn["moved"], kFirstItem);
  EXPECT_TRUE(turn["hooks"].empty());
  EXPECT_EQ(story.until("01-10 10:00").at(1)["at"], "2027-01-08T17:00:00+00:00");
}

TEST(MovingAReminder, ThatDoesNotExistMovesNoOther) {
  Story story;
  story.say("Remind me tomorrow at 4pm to feed the cat");
  EXPECT_TRUE(story.say("Move the dentist reminder to Friday at 5pm")["moved"].empty());
}

/// The turn in which `words` follow a reminder that was set at 10:00 for 15:00.
Json turn_after_a_reminder(const std::string& time, const std::string& words) {
  Story story;
  story.say(contains(words, "提醒") ? "下午3点提醒我给花浇水" : "Remind me at 3pm to water the ferns");
  story.until(time);
  return story.say(words);
}

TEST(ARequestAfterNewsOfAnotherTask, MovesNoReminder) {
  for (const auto& [time, words] : {std::pair{"01-04 10:05", "almost forgot the library books. remind me at 8pm"},
                                    {"01-04 10:05", "I need to change the smoke alarm battery, remind me at 8pm"},
                                    {"01-04 15:05", "I still haven't booked the flights, remind me at 8pm"},
                                    {"01-05 09:00", "the tax form is still on my desk, remind me at 8pm"},
                                    {"01-04 15:05", "can't forget the parking permit, remind me at 8pm"},
                                    {"01-04 15:05", "the chicken is still in the oven, remind me at 8pm"},
                                    {"01-04 15:05", "被子还在阳台上 晚上八点提醒我"},
                                    {"01-04 15:05", "还要给孩子报名 晚上八点再提醒我"},
                                    {"01-04 15:05", "电费还没交 晚上八点提醒我"},
                                    {"01-05 09:00", "简历还差一半 晚上八点提醒我"}}) {
    const Json turn = turn_after_a_reminder(time, words);
    EXPECT_TRUE(turn["moved"].empty()) << words;
    EXPECT_TRUE(turn["hooks"].size() == 1 || turn["handed_over"] == true) << words;
  }
}

TEST(ARequestAfterAReasonToWait, MovesTheReminder) {
  for (const auto& [time, words] : {std::pair{"01-04 10:05", "actually my shift runs long, remind me at 8pm"},
                                    {"01-04 15:05", "haven't left the office yet, remind me at 8pm"},
                                    {"01-05 09:00", "sorry, forgot. remind me at 8pm"},
                                    {"01-05 09:00", "the ferns are still dry, remind me at 8pm"},
                                    {"01-04 15:05", "还在地铁上 晚上八点提醒我"},
                                    {"01-05 09:00", "忘了 晚上八点提醒我"}}) {
    EXPECT_EQ(turn_after_a_reminder(time, words)["moved"], kFirstItem) << words;
  }
}

TEST(AChoreThatComesRound, IsNotClosedByAnEarlierOne) {
  for (const auto& [task, deed, closes] : {std::tuple{"feed the rabbit", "fed the rabbit", false},
                                           {"take my tablets", "took my tablets", false},
                                           {"pay the rent", "paid the rent", true}}) {
    Story story;
    story.say(std::string("Remind me tomorrow at 8pm to ") + task);
    story.until("01-05 08:00");
    EXPECT_EQ(story.say(deed)["closed"].size(), closes) << deed;
  }
}

TEST(MovingAnOccasion, LeavesTheReminderToPrepareForItToTheAgent) {
  Story story;
  story.say("Remind me at 5pm to print the slides for the workshop");
  const Json turn = story.say("move the workshop to Friday");
  EXPECT_TRUE(turn["moved"].empty());
  EXPECT_EQ(turn["handed_over"], true);
  EXPECT_EQ(story.say("move the workshop reminder to Friday")["moved"], kFirstItem);
}

TEST(GivingUpForToday, IsNoSnooze) {
  Story story;
  story.say("每天下午三点提醒我练琴");
  story.until("01-04 15:05");
  story.say("今天就算了吧");
  EXPECT_TRUE(story.until("01-05 14:00").empty());
}

TEST(OneTaskUndone, HasNoOtherAskedAboutAgain) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  story.say("下午三点提醒我交房租");
  story.say("下午三点提醒我交学费");
  story.until("01-04 15:05");
  story.say("学费交了 房租还没");
  const std::string sent = dump(story.until("01-09 00:00"));
  EXPECT_HAS(sent, "房租");
  EXPECT_LACKS(sent, "学费");
}

TEST(AnExcuseThatNamesAnotherReminder, DoesNotMoveTheOneJustSent) {
  Story story;
  story.say("Remind me at 3pm to water the ferns");
  story.say("Remind me on Thursday at 9am to phone the plumber");
  story.until("01-04 15:05");
  const Json turn = story.say("the plumber is off sick, move that to Saturday");
  EXPECT_LACKS(dump(turn["moved"]), "kith_1");
  EXPECT_TRUE(!turn["moved"].empty() || turn["handed_over"] == true);
}

TEST(ABareDone, HoursLaterBelongsToTheOtherDeedOfItsMessage) {
  EXPECT_TRUE(turn_after_a_reminder("01-05 09:00", "painted the fence, all done")["closed"].empty());
  for (const char* words : {"all done", "watered the ferns, painted the fence"})
    EXPECT_EQ(turn_after_a_reminder("01-05 09:00", words)["closed"], kFirstItem) << words;
}

TEST(ACallToSomeoneElse, IsNoFavourDoneByThem) {
  Story story;
  story.say("下午3点提醒我给物业打电话");
  story.until("01-04 15:05");
  EXPECT_TRUE(story.say("给我姐打过电话了")["closed"].empty());
}

TEST(PuttingOffARepeat, InLooseWordsIsHandedOver) {
  for (const char* words : {"away next week so mute those reminders", "I need a break from this", "这阵子不用喊我了"}) {
    Story story;
    story.call("kith_track", {{"action", "add"}, {"text", "piano"}, {"repeat", "FREQ=DAILY"}, {"times", {"18:00"}}});
    story.until("01-05 12:00");
    EXPECT_EQ(story.say(words)["handed_over"], true) << words;
  }
}

TEST(PuttingOffARepeat, ParksNoTopic) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  story.say("每天晚上八点提醒我背单词");
  const Json turn = story.say("背单词这几天先别提醒了 等考完再说");
  EXPECT_EQ(turn["handed_over"], true);
  EXPECT_EQ(story.call("kith_track", {{"action", "list"}})["items"].size(), 1U);
}

TEST(GoodNewsInChinese, ClosesTheEventWhenItIsSaidTwiceOver) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  story.say("我明天上午九点有面试");
  story.until("01-05 10:30");
  EXPECT_EQ(story.say("过啦过啦！晚上吃火锅")["closed"], kFirstItem);
}

TEST(ADate, NamesNoMatter) {
  Story story;
  story.say("明天下午3点提醒我给牙医打电话");
  story.say("我的狗1月20日上午8点15分要动手术");
  story.until("01-05 15:05");
  EXPECT_EQ(story.say("1月20日晚上10点30分再提醒我")["moved"], kFirstItem);
}

TEST(ADate, AfterIDoesNotAskForAReminder) {
  for (const char* text : {"我1月7日下午4点45分有数学的考试", "我1月10日晚上6點30分要去台積電面試"}) {
    Story story;
    EXPECT_EQ(story.say(text)["kind"], "sensitive_event") << text;
    EXPECT_TRUE(story.until("02-01 10:00").empty()) << text;
  }
}

TEST(ASecondExam, IsNotTheFirstOneMoved) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  story.say("My maths exam is tomorrow at 9am");
  ASSERT_EQ(story.until("01-06 10:00").size(), 1U);
  EXPECT_TRUE(story.say("My chemistry exam is tomorrow at 1:30pm")["moved"].empty());
  EXPECT_HAS(story.until("01-09 10:00").at(0)["text"], "chemistry");
}

TEST(OtherNews, AfterAnOutcomeDoesNotKeepTheEventOpen) {
  for (const auto& [text, asked] : {std::pair{"The interview went well. Dad's surgery is on Friday", false},
                                    {"I got through the interview fine! My sister has her exam on Thursday.", false},
                                    {"The interview went well? No idea. My mum says it will be fine", true},
                                    {"My sister's interview went well. Her exam is on Friday", true}}) {
    Story story;
    story.call("kith_setup", {{"proactive_care", true}});
    story.say("I have a job interview tomorrow at 10am");
    story.until("01-05 11:10");
    story.say(text);
    EXPECT_EQ(contains(dump(Json(story.until("01-06 20:00"))), "job interview"), asked) << text;
  }
}

TEST(AnotherBill, BeingPaidClosesNothing) {
  Story story;
  story.say("Remind me on Friday at 3pm to pay the gas bill");
  EXPECT_TRUE(story.say("Paid the water bill")["closed"].empty());
  EXPECT_EQ(story.say("I already paid the bill")["closed"], kFirstItem);
}

TEST(ALateAnswer, ToAnEndedReminderClosesNoOther) {
  Story story;
  story.say("明天下午3点提醒我把报告发给王经理");
  story.say("1月20日下午3点提醒我把报告发给陈老师");
  story.until("01-10 10:00");
  EXPECT_TRUE(story.say("报告已经发给王经理了")["closed"].empty());
}

TEST(CallingOff, ThatThingClosesOnlyWhatItNames) {
  Story story;
  story.say("明天下午3点提醒我寄回包裹");
  story.say("厨房装修的事以后再说吧");
  EXPECT_EQ(story.say("不用再提醒我包裹的事了")["closed"], kFirstItem);
}

TEST(CallingOff, AReminderThatDoesNotExistClosesNoOther) {
  for (const char* text : {"Cancel the dentist reminder", "Stop reminding me about the dentist", "取消牙医那个提醒"}) {
    Story story;
    story.say("Remind me tomorrow at 4pm to feed the cat");
    const Json turn = story.say(text);
    EXPECT_TRUE(turn["closed"].empty() && turn["hooks"].empty()) << text;
    EXPECT_EQ(story.say("Cancel that reminder")["closed"], kFirstItem);
  }
}

TEST(AfterAReminder, OtherNewsDoesNotSayThatItIsUndone) {
  for (const auto& each : {std::pair{"I haven't seen many films", 0U},
                           {"I haven't slept in weeks", 0U},
                           {"not yet", 2U},
                           {"I forgot", 2U}}) {
    Story story;
    story.call("kith_setup", {{"proactive_care", true}});
    story.say("Remind me at 3pm to call the bank");
    story.until("01-04 15:05");
    story.say(each.first);
    const Sent sent = story.until("01-12 10:00");
    EXPECT_EQ(
        std::count_if(sent.begin(), sent.end(), [](const Json& message) { return contains(dump(message), "bank"); }),
        each.second)
        << each.first;
  }
}

TEST(AfterAReminder, ABareDoneClosesItEvenIfTheClockWasSetBack) {
  for (const char* done : {"done", "Done, thanks", "做完了"}) {
    Story story;
    story.say("Remind me at 3pm to call the bank");
    story.until("01-04 14:55");
    story.host.now = at("01-04 18:00");
    story.host.client().call("intercept_message", {{"text", "Remind me tomorrow at 4pm to feed the cat"}},
                             Json::object());
    story.host.now = at("01-04 14:56");
    story.until("01-04 15:05");
    EXPECT_EQ(story.say(done)["closed"], kFirstItem) << done;
  }
}

TEST(AfterAReminder, NotYetIsAboutItAndUndoesNoEarlierDone) {
  Story story;
  story.say("Remind me at 3pm to call the bank");
  story.say("Remind me at 11am to feed the cat");
  story.command("/care done 1");
  story.until("01-04 11:05");
  story.say("not yet");
  EXPECT_LACKS(story.command("/care list"), "bank");
}

TEST(AfterAReminder, ADoneThatNamesAnotherClosesOnlyThatOne) {
  Story story;
  story.say("Remind me at 3pm to call the bank");
  story.say("Remind me at 11am to feed the cat");
  story.until("01-04 11:05");
  EXPECT_EQ(story.say("Done, I called the bank")["closed"], kFirstItem);
}

TEST(ASecondExam, IsClosedByTheWordsThatClosedTheFirst) {
  Story story;
  for (const std::string exam : {"chemistry", "physics"}) {
    const Json id = story.say("I have my " + exam + " exam on Friday at 10")["hook"]["id"];
    EXPECT_EQ(story.say("the " + exam + " exam is over, I passed easily")["closed"], Json::array({id})) << exam;
  }
}

TEST(AnOldTask, IsLeftAloneBySmallTalkThatSharesOneWord) {
  Story story;
  const Json id = story.say("remind me on Friday at 9am to send the quarterly report to the board")["hook"]["id"];
  for (const char* words : {"hello", "what is a good film", "thanks"}) story.say(words);
  const Json before = story.call("kith_track", {{"action", "show"}, {"id", id}});
  for (const char* words : {"which board games suit two players", "is the weather report for the coast good tomorrow"})
    EXPECT_TRUE(story.say(words)["moved"].empty()) << words;
  EXPECT_EQ(story.call("kith_track", {{"action", "show"}, {"id", id}}), before);
  EXPECT_EQ(story.say("cancel that report reminder, the meeting fell through")["closed"], Json::array({id}));
}

TEST(InChinese, StoppingAndTravellingAreHeardAsInEnglish) {
  Story story;
  EXPECT_EQ(story.say("别再发消息了")["settings_changed"], (Json{{"proactive_care", false}}));
  EXPECT_EQ(story.say("我現在在里斯本")["settings_changed"], (Json{{"timezone", "Europe/Lisbon"}}));
  for (const char* text : {"我现在在吃北京烤鸭", "我叫他别再发消息了"})
    EXPECT_TRUE(story.say(text)["settings_changed"].empty()) << text;
}

}  // namespace
}  // namespace kith::test
