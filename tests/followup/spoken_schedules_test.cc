// Repeats, nagging, appointments and changes to them, as the rules take them from plain words.
#include "tests/support/story.h"

namespace kith::test {
namespace {

/// `MM-DD HH:MM` of each message until then, parted by commas. The story starts on Monday 01-04 at 10:00.
std::string times_until(Story& story, const std::string& end) {
  Strings times;
  for (const Json& message : story.until(end))
    times.push_back(replace_all(message["at"].get<std::string>().substr(5, 11), "T", " "));
  return join(times, ", ");
}

struct Spoken {
  Strings messages;
  std::string until, times;
};

void expect_times(const std::vector<Spoken>& cases) {
  for (const auto& [messages, until, times] : cases) {
    SCOPED_TRACE(join(messages, " / "));
    Story story;
    for (const std::string& text : messages) EXPECT_EQ(story.say(text)["handed_over"], false);
    EXPECT_EQ(times_until(story, until), times);
  }
}

TEST(SpokenRepeat, ComesAtEachOfItsTimes) {
  expect_times(
      {{{"remind me every evening at 9 to lock up"}, "01-05 23:00", "01-04 21:00, 01-05 21:00"},
       {{"remind me to stretch at 7am on weekdays, starting friday"}, "01-11 23:00", "01-08 07:00, 01-11 07:00"},
       {{"every tue and thu at 6pm ping me to go swimming"}, "01-11 23:00", "01-05 18:00, 01-07 18:00"},
       {{"remind me every other friday at noon to water the cactus"}, "01-30 00:00", "01-08 12:00, 01-22 12:00"},
       {{"remind me on the 5th of each month at 8am to read the meter"}, "02-06 00:00", "01-05 08:00, 02-05 08:00"},
       {{"remind me at 3pm on the last monday of every month to back up"}, "02-23 00:00", "01-25 15:00, 02-22 15:00"},
       {{"remind me every year on 9 January at 10am to ring Ana"}, "03-01 00:00", "01-09 10:00"},
       {{"remind me to take the syrup at 9am and 9pm for 2 days"},
        "01-09 00:00",
        "01-04 21:00, 01-05 09:00, 01-05 21:00, 01-06 09:00"},
       {{"remind me every day at 5pm to feed Tom's cat until wednesday"},
        "01-09 00:00",
        "01-04 17:00, 01-05 17:00, 01-06 17:00"},
       {{"remind me every 2 hours from 11am to 3pm today to stand up"},
        "01-06 00:00",
        "01-04 11:00, 01-04 13:00, 01-04 15:00"},
       {{"remind me every 8 hours to take the tablet"}, "01-05 03:00", "01-04 18:00, 01-05 02:00"},
       {{"the fern needs water every 3 days", "remind me at 6pm, starting tomorrow"},
        "01-09 00:00",
        "01-05 18:00, 01-08 18:00"},
       {{"set an alarm for 6:30 every weekday"}, "01-06 12:00", "01-05 06:30, 01-06 06:30"},
       {{"每周二四晚上七点提醒我练琴"}, "01-11 00:00", "01-05 19:00, 01-07 19:00"},
       {{"每周三三点提醒我交表"}, "01-12 00:00", "01-06 15:00"},
       {{"每月5号和20号上午十点提醒我对账"}, "01-31 00:00", "01-05 10:00, 01-20 10:00"},
       {{"明天开始每天早上八点晚上六点提醒我喂鱼，连续两天"},
        "01-09 00:00",
        "01-05 08:00, 01-05 18:00, 01-06 08:00, 01-06 18:00"},
       {{"週一到週五早上七點叫我起床"}, "01-10 00:00", "01-05 07:00, 01-06 07:00, 01-07 07:00, 01-08 07:00"},
       {{"每年農曆正月初三早上九點提醒我回娘家"}, "03-01 00:00", "02-08 09:00"}});
}

TEST(SpokenRepeat, KeepsOnlyTheTaskAsItsText) {
  for (const auto& [text, matter] : std::vector<std::pair<std::string, std::string>>{
           {"could you remind me to turn the heater on at 6am every day please", "turn the heater on"},
           {"I keep forgetting my vitamins. nudge me every morning at 8", "my vitamins"},
           {"麻煩每天晚上十點提醒我關瓦斯，謝謝", "關瓦斯"}}) {
    Story story;
    EXPECT_EQ(story.say(text)["hook"]["matter"], matter);
  }
}

TEST(SpokenRepeat, WithAWordLeftOverIsHandedOver) {
  for (const char* text :
       {"remind me every day at 8am to run, except on Sundays", "remind me every day to run",
        "remind me at 5pm to tell Sam that the bins go out every Tuesday", "remind me every day at 9 and 5 to log in",
        "I swim every day. Remind me at 5pm to buy goggles", "remind me every hour to drink",
        "remind me three times a day at 8am and 8pm to gargle", "remind me every second to blink",
        "remind me every monday at 8am to run and every friday at 6pm to swim",
        "remind me every day at 8am to run if it is dry", "remind me every year on February 30 at 9am to laugh",
        "每天八点提醒我跑步，下雨除外", "每天饭后提醒我吃药"}) {
    Story story;
    EXPECT_EQ(story.say(text)["handed_over"], true) << text;
    EXPECT_EQ(story.call("kith_status")["items"], Json::array()) << text;
  }
}

TEST(SpokenRepeat, IsNotHeardInADescription) {
  for (const char* text :
       {"my mum used to wake me every day at 6", "my watch will remind me every day at 8 to stand",
        "我妈每天七点叫我起床", "室友很好，每天七点叫我起床", "how do I set a reminder every day at 8"}) {
    Story story;
    story.say(text);
    EXPECT_EQ(times_until(story, "01-07 00:00"), "") << text;
  }
}

TEST(SpokenNagging, GoesOnUntilItIsDone) {
  for (const auto& [request, done] : std::vector<std::pair<Strings, std::string>>{
           {{"nag me every 30 minutes from 11am to pay the fine until I do it"}, "paid it"},
           {{"remind me at 11am to pay the fine", "and keep nagging me until it's done"}, "done"},
           {{"十一点开始每半小时催我交罚款，直到我说交了"}, "交了"}}) {
    Story story;
    for (const std::string& text : request) story.say(text);
    EXPECT_EQ(times_until(story, "01-04 11:40"), "01-04 11:00, 01-04 11:30") << request[0];
    story.say(done);
    EXPECT_EQ(times_until(story, "01-06 00:00"), "") << request[0];
  }
}

TEST(SpokenAppointment, HasLeadTimesThatMoveWithIt) {
  const std::string asked = "eye test on Thursday at 2pm, remind me the evening before and 2 hours before";
  expect_times(
      {{{asked}, "01-20 00:00", "01-06 18:30, 01-07 12:00"},
       {{asked, "the eye test got moved to Saturday"}, "01-20 00:00", "01-08 18:30, 01-09 12:00"},
       {{"the fair is on January 16 at 3pm, remind me a week before"}, "01-20 00:00", "01-09 15:00"},
       {{"the boiler man comes on Friday at 11am", "remind me an hour before"}, "01-20 00:00", "01-08 10:00"},
       {{"remind me at 5pm to leave", "also remind me 15 minutes before"}, "01-20 00:00", "01-04 16:45, 01-04 17:00"},
       {{"周五上午十点看牙，提前一天提醒我", "看牙改到周六下午三点了"}, "01-20 00:00", "01-08 15:00"}});
}

TEST(SpokenAppointment, StaysWhereItIsWhenAnotherOneMoves) {
  for (const char* text : {"my sister's eye test moved to Saturday", "the eye test might move to Saturday",
                           "has the eye test moved to Saturday?", "the driving test moved to Saturday"}) {
    Story story;
    story.say("eye test on Thursday at 2pm, remind me 2 hours before");
    story.say(text);
    EXPECT_EQ(times_until(story, "01-20 00:00"), "01-07 12:00") << text;
  }
}

TEST(SpokenSeriesChange, SkipsPausesChangesOrEndsIt) {
  const std::string en = "remind me every day at 8pm to practise piano";
  const std::string zh = "每天晚上八点提醒我练琴";
  const std::string end = "01-06 23:00";
  expect_times({{{en, "skip piano tomorrow"}, end, "01-04 20:00, 01-06 20:00"},
                {{en, "don't remind me tonight"}, end, "01-05 20:00, 01-06 20:00"},
                {{en, "cancel tomorrow's piano reminder"}, end, "01-04 20:00, 01-06 20:00"},
                {{en, "pause the piano reminder until Wednesday"}, end, "01-06 20:00"},
                {{en, "pause it", "resume the piano reminder"}, end, "01-04 20:00, 01-05 20:00, 01-06 20:00"},
                {{en, "actually make it 7"}, end, "01-04 19:00, 01-05 19:00, 01-06 19:00"},
                {{en, "change piano to every tuesday"}, end, "01-05 20:00"},
                {{en, "stop the piano reminders"}, end, ""},
                {{zh, "明天不用提醒我练琴"}, end, "01-04 20:00, 01-06 20:00"},
                {{zh, "练琴的提醒暂停到周三"}, end, "01-06 20:00"},
                {{zh, "練琴以後改成九點"}, end, "01-04 21:00, 01-05 21:00, 01-06 21:00"},
                {{zh, "以后不用再提醒我练琴了"}, end, ""}});
}

TEST(SpokenSeriesChange, NeverEndsASeriesInDoubt) {
  for (const char* text :
       {"done", "skip it", "never mind", "no need", "should I stop the piano reminder?",
        "don't stop the piano reminder", "I might cancel piano", "cancel the guitar reminder", "cancel piano",
        "I have three subscriptions, cancel them all", "stop the piano reminder after Tuesday", "算了", "不用提醒了",
        "my teacher wants to stop piano for good"}) {
    Story story;
    story.say("remind me every day at 8pm to practise piano");
    story.until("01-04 20:05");
    story.say(text);
    EXPECT_EQ(times_until(story, "01-06 23:00"), "01-05 20:00, 01-06 20:00") << text;
  }
}

TEST(SpokenChangeToMany, MovesADayOrCancelsAllAndCanBeUndone) {
  const auto after = [](const Strings& changes) {
    Strings messages{"remind me at 1pm to ring Jo", "remind me at 4pm to buy stamps",
                     "remind me friday at 9am to vote"};
    messages.insert(messages.end(), changes.begin(), changes.end());
    return messages;
  };
  const std::string end = "01-20 00:00";
  expect_times({{after({"move everything today to Wednesday"}), end, "01-06 13:00, 01-06 16:00, 01-08 09:00"},
                {after({"今天的事都改到后天吧"}), end, "01-06 13:00, 01-06 16:00, 01-08 09:00"},
                {after({"cancel them all"}), end, ""},
                {after({"把提醒全部取消"}), end, ""},
                {after({"delete all my reminders", "undo"}), end, "01-04 13:00, 01-04 16:00, 01-08 09:00"}});
}

TEST(QuotedReply, MeansTheReminderThatItQuotes) {
  Story story;
  story.say("remind me at 11am to send the lease");
  story.say("remind me at noon to send the photos");
  const Sent sent = story.until("01-04 12:05");
  EXPECT_EQ(story.call("intercept_message", {{"text", "sent it"}, {"reply_to", sent.at(0)["text"]}})["closed"],
            Json::array({"kith_1"}));
}

TEST(AnswerToARequest, ClosesItWhenItPlainlyTellsTheResult) {
  for (const auto& [task, words, closes] : std::vector<std::tuple<std::string, std::string, bool>>{
           {"book the van", "no need to book the van, we're walking", true},
           {"book the van", "you can tick that off", true},
           {"feed the hens", "Pat fed the hens for me", true},
           {"post the parcel", "dropped it off at lunch", true},
           {"post the parcel", "bought a lamp and took it home", false},
           {"post the parcel", "dropped it off but they were closed", false},
           {"找水电师傅", "师傅过完年才开工", false},
           {"买酱油", "家里还有，不用买了", true},
           {"book the van", "the hotel is booked", false},
           {"book the van", "no need to book the hotel", false},
           {"book the van", "the match is cancelled", false},
           {"feed the hens", "Pat fed the dog for me", false},
           {"send the keys to Mo", "the keys were sent to Lee", false},
           {"买酱油", "酱油用完了", false},
           {"买酱油", "不用谢了", false}}) {
    Story story;
    story.say((task[0] & 0x80) != 0 ? "下午五点提醒我" + task : "remind me at 5pm to " + task);
    story.until("01-04 11:30");
    EXPECT_EQ(story.say(words)["closed"].size(), closes ? 1U : 0U) << words;
  }
}

TEST(AnswerToARequest, ThatOnlyDescribesTheResultIsHandedOver) {
  Story story;
  story.say("remind me at 5pm to pack my suitcase");
  story.until("01-04 11:30");
  const Json turn = story.say("suitcase is packed and in the hall");
  EXPECT_TRUE(turn["closed"].empty());
  EXPECT_EQ(turn["handed_over"], true);
}

TEST(AnOutcome, ClosesTheOnlyEventWithoutNamingIt) {
  Story story;
  story.say("I have my driving test tomorrow at 11am");
  for (const char* text : {"what's a good soup", "thanks", "and a dessert?"}) story.say(text);
  story.until("01-05 12:30");
  EXPECT_EQ(story.say("I PASSED!!")["closed"], Json::array({"kith_1"}));
}

TEST(ANewTime, MovesWhatTheMessageNames) {
  for (const auto& [opening, words] : std::vector<std::pair<std::string, std::string>>{
           {"周五下午三点提醒我交报告", "把交报告那个提醒改到4月7日下午2点15分"},
           {"my thesis defence is on Friday at 10am", "defence pushed to the 17th"}}) {
    Story story;
    story.say(opening);
    story.until("01-06 10:00");
    EXPECT_EQ(story.say(words)["moved"], Json::array({"kith_1"})) << words;
  }
}

}  // namespace
}  // namespace kith::test
