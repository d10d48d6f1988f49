// A reminder is closed or moved, and a check-in is sent, only on the user's plain word.
#include "core/features/followup/events/concern.h"
#include "core/store/schema.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

using Exchanges = std::vector<std::pair<std::string, std::string>>;

const Json kOnlyItem = Json::array({"kith_1"});

/// A reminder for Friday at 15:00 was asked for the day before, and the talk has moved on.
struct NextDay : Story {
  explicit NextDay(const std::string& task) {
    say((task[0] & 0x80) != 0 ? "周五下午3点提醒我" + task : "remind me on Friday at 3pm to " + task);
    until("01-05 10:00");
  }
  Strings reminder_times() {
    Strings times;
    for (const Json& message : until("02-01 10:00")) times.push_back(message["at"].get<std::string>().substr(5, 11));
    return times;
  }
};

const Strings kAsAsked{"01-08T15:00"};

struct WithCheckIns : Story {
  WithCheckIns() { call("kith_setup", {{"proactive_care", true}}); }
};

TEST(AReminder, SurvivesWhatOnlyResemblesItsEnd) {
  for (const auto& [task, words] : Exchanges{{"pay the dentist", "did I pay the dentist"},
                                             {"pay the dentist", "I paid the dentist?"},
                                             {"pay the dentist", "I paid the dentist last month"},
                                             {"pay the dentist", "I almost paid the dentist"},
                                             {"pay the dentist", "I'll pay the dentist tomorrow"},
                                             {"pay the dentist", "my wife went into town and paid the dentist"},
                                             {"pay the dentist", "paid the dentist but the card was declined"},
                                             {"pay the dentist", "should I cancel the dentist reminder"},
                                             {"pay the dentist", "the dentist moved to a new street on Monday"},
                                             {"pay the dentist", "done"},
                                             {"renew my passport", "my brother renewed his passport"},
                                             {"renew my passport", "I renewed his passport"},
                                             {"send the invoice to Marco", "I sent the invoice to Priya"},
                                             {"send the invoice to Marco", "the invoice is done"},
                                             {"send the invoice to Marco", "sent it"},
                                             {"call the bank", "the bank called me"},
                                             {"call the bank", "I called the bank but nobody answered"},
                                             {"buy milk and eggs", "bought the milk"},
                                             {"交电费", "我交电费了吗"},
                                             {"交电费", "电费交了没"},
                                             {"交电费", "水费交了"},
                                             {"交电费", "我哥交了电费"},
                                             {"交电费", "上个月的电费交了"},
                                             {"给银行打电话", "银行给我打电话了"},
                                             {"给银行打电话", "银行打电话了"},
                                             {"把報價單寄給王先生", "報價單寄給李小姐了"},
                                             {"拿快递", "快递到了"},
                                             {"繳房租", "等一下就去繳房租了"}}) {
    NextDay story(task);
    story.say(words);
    EXPECT_EQ(story.reminder_times(), kAsAsked) << words;
  }
}

TEST(AReminder, EndsOnTheUsersPlainWordAndTheAgentIsTold) {
  for (const auto& [task, words] : Exchanges{{"pay the dentist", "ok I've paid the dentist"},
                                             {"pay the dentist", "the dentist is paid"},
                                             {"pay the dentist", "can you cancel the dentist reminder?"},
                                             {"send the invoice to Marco", "emailed Marco the invoice this morning"},
                                             {"buy milk and eggs", "got the milk and eggs"},
                                             {"交电费", "电费已经交了"},
                                             {"给银行打电话", "刚给银行打过电话了"},
                                             {"繳房租", "房租繳好囉"},
                                             {"繳房租", "房租的提醒可以刪掉"}}) {
    NextDay story(task);
    const Json turn = story.say(words);
    EXPECT_EQ(turn["closed"], kOnlyItem) << words;
    EXPECT_HAS(turn["context"]["turn"], "kith_1") << words;
    EXPECT_TRUE(story.reminder_times().empty()) << words;
  }
}

TEST(ADoubtfulClosing, IsHandedOverWithTheItemsItCouldMean) {
  for (const char* words : {"my wife paid the dentist", "done", "push everything to next week"}) {
    NextDay story("pay the dentist");
    const Json turn = story.say(words);
    EXPECT_EQ(turn["handed_over"], true) << words;
    EXPECT_HAS(turn["context"]["turn"], "kith_1 «pay the dentist»");
    EXPECT_HAS(turn["context"]["turn"], "kith_track");
    EXPECT_EQ(story.reminder_times(), kAsAsked) << words;
  }
}

TEST(ADoubtfulClosing, IsNotSeenInOrdinaryChat) {
  NextDay story("pay the dentist");
  for (const char* words : {"I finished the crossword", "how much does a dentist earn", "we moved house last year"})
    EXPECT_EQ(story.say(words)["handed_over"], false) << words;
}

TEST(WordsThatFitTwoReminders, CloseNeither) {
  NextDay story("pay the gas bill");
  story.say("remind me on Friday at 4pm to pay the phone bill");
  const Json turn = story.say("paid the bill");
  EXPECT_TRUE(turn["closed"].empty());
  EXPECT_HAS(turn["context"]["turn"], "kith_1");
  EXPECT_HAS(turn["context"]["turn"], "kith_2");
}

TEST(Undo, BringsAClosedReminderBackWithItsTime) {
  for (const char* words : {"no, I haven't", "undo", "undo that please", "I haven't paid the dentist", "不对，我还没交",
                            "撤销", "還沒啦", "復原", "/care undo", "/care 撤銷 1"}) {
    NextDay story("pay the dentist");
    ASSERT_EQ(story.say("paid the dentist")["closed"], kOnlyItem);
    story.say(words);
    EXPECT_EQ(story.reminder_times(), kAsAsked) << words;
  }
}

TEST(Undo, ReversesAMoveOnce) {
  NextDay story("pay the dentist");
  ASSERT_EQ(story.say("move the dentist reminder to Saturday")["moved"], kOnlyItem);
  EXPECT_HAS(story.context_of("undo"), "Fri 8 Jan, 15:00");
  EXPECT_LACKS(story.context_of("undo"), "is back");
  EXPECT_EQ(story.reminder_times(), kAsAsked);
}

TEST(Undo, IsNotHeardInALaterAnswer) {
  NextDay story("pay the dentist");
  for (const char* words : {"paid the dentist", "recommend a film", "no, I haven't", "undo"}) story.say(words);
  EXPECT_TRUE(story.reminder_times().empty());
}

TEST(Snooze, LeavesACheckInInNeedOfConsent) {
  Story story;
  story.say("I have a job interview tomorrow at 3");
  EXPECT_HAS(story.command("/care snooze 1 Thursday 10am"), "if you turn check-ins on");
  EXPECT_TRUE(story.until("02-01 10:00").empty());
}

TEST(Snooze, KeepsACheckInOutOfQuietHours) {
  WithCheckIns story;
  story.say("I have a job interview tomorrow at 3");
  story.command("/care snooze 1 Thursday 2am");
  EXPECT_HAS(story.until("02-01 10:00").at(0)["at"], "01-07T07:00");
}

TEST(Snooze, RevivesAReminderWhoseCheckInNeverWent) {
  Story story;
  story.say("Remind me at 11am to pay the dentist");
  story.until("01-04 11:05");
  story.say("not yet");
  EXPECT_TRUE(story.until("01-11 10:00").empty());
  story.say("hello");
  ASSERT_TRUE(story.call("kith_track", {{"action", "list"}})["items"].empty());
  story.command("/care snooze 1 Saturday 9am");
  EXPECT_EQ(story.until("01-17 00:00").size(), 1);
}

TEST(Snooze, RevivesNothingThatIsDone) {
  NextDay story("pay the dentist");
  story.command("/care done 1");
  EXPECT_HAS(story.command("/care snooze 1 Saturday"), "closed");
  EXPECT_TRUE(story.reminder_times().empty());
}

TEST(ACheckIn, FollowsAPlainlyNamedEventOrTrouble) {
  for (const char* words :
       {"my appraisal is fine but the driving test is on Wednesday at 2", "my aunt is in hospital",
        "I got laid off today", "our dog died last night", "I've been so anxious for weeks", "Sam broke up with me",
        "我奶奶过世了", "我外婆住院了", "后天上午考线性代数", "我禮拜四要去面試", "這陣子每天都睡不著"}) {
    WithCheckIns story;
    story.say(words);
    EXPECT_FALSE(story.until("02-01 10:00").empty()) << words;
  }
}

TEST(ACheckIn, FollowsNoGuess) {
  for (const char* words : {"I hope your surgery goes well tomorrow", "my neighbour's cousin's boss had a heart attack",
                            "talk to you later", "I was in hospital for a month as a kid",
                            "it has been a lot of back and forth all week, honestly", "I'll think about it later",
                            "do you have an exam tomorrow", "你明天要面试吗", "改天再聊", "我同事的貓走丟了"}) {
    WithCheckIns story;
    story.say(words);
    EXPECT_TRUE(story.until("02-01 10:00").empty()) << words;
  }
}

TEST(ACheckIn, FollowsNoPromiseWithoutASubject) {
  for (const auto& [words, answer] :
       Exchanges{{"ok cool", "I'll check in later."},
                 {"I'm trying a sourdough recipe", "Let me ask you one thing. Use rye."}}) {
    WithCheckIns story;
    story.say(words);
    story.agent_says(answer);
    EXPECT_TRUE(story.until("02-01 10:00").empty()) << answer;
  }
}

TEST(ACheckIn, IsNotEndedByBadNews) {
  WithCheckIns story;
  story.say("My dad has surgery tomorrow at 9am");
  story.until("01-05 13:00");
  EXPECT_TRUE(story.say("the surgery is over but he is in intensive care")["closed"].empty());
  EXPECT_HAS(story.until("01-07 10:00").at(0)["text"], "now?");
}

}  // namespace
}  // namespace kith::test
