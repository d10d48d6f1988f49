#include "tests/care/support.h"
#include "tests/reading/support.h"

namespace kith::test {
namespace {

void tell_of_viva(CareStory& story) {
  story.say_and_read(
      "my viva is on Wednesday at 10",
      R"([{"type":"event","quote":"my viva is","name":"your PhD viva","kind":"occasion","at":"2027-01-06T10:00"}])");
}

TEST(Events, TheRulesNameWhatIsPlainlyNamed) {
  const std::vector<std::array<const char*, 2>> cases{
      {"I've got a job interview tomorrow at 3", "your job interview"},
      {"my mum's knee surgery is on Wednesday", "your mum's knee surgery"},
      {"周三面试", "你的面试"},
      {"后天上午论文答辩 紧张", "你的论文答辩"},
      {"外婆明天早上要動手術 我請假陪她", "你外婆的手術"},
      {"儿子发烧了 刚量的三十九度 今晚估计没法睡了", "发烧"}};
  for (const auto& [words, event_name] : cases) {
    CareStory story;
    story.say(words);
    const Sent sent = story.until("01-09 00:00");
    EXPECT_EQ(sent.size(), 1) << words;
    if (!sent.empty()) {
      EXPECT_HAS(sent[0]["text"], event_name);
    }
  }
}

TEST(Events, AreNotFoundInsideOtherWords) {
  for (const char* text :
       {"I am so meticulous", "my curriculum is ridiculous", "I have a doctorate project tomorrow"}) {
    CareStory story;
    story.say(text);
    EXPECT_TRUE(story.until("01-10 00:00").empty()) << text;
  }
}

TEST(Events, ASecondOneOfTheSameSortDoesNotMoveTheFirst) {
  CareStory story;
  story.say("I have a job interview at the museum on January 6 at 10am");
  story.say("I have a job interview at the library on January 12 at 3pm");
  EXPECT_EQ(story.until("01-08 00:00").size(), 1);
  EXPECT_EQ(story.until("01-15 00:00").size(), 1);
}

TEST(Events, ABareBadResultEndsTheOneThatHasJustBegun) {
  CareStory story;
  story.say("my theory test is on Thursday at 9am");
  story.until("01-07 10:00");
  story.say("I failed");
  EXPECT_TRUE(story.until("01-09 00:00").empty());
}

TEST(Events, GoodNewsThatNamesNothingEndsTheOneThatHasJustBegun) {
  for (const auto& [words, check_ins] : {std::pair{"I passed! So relieved", 0}, {"my friend passed, I'm next", 1}}) {
    CareStory story;
    story.say("my theory test is tomorrow at 9am");
    story.until("01-05 10:00");
    story.say(words);
    EXPECT_EQ(story.until("01-07 00:00").size(), check_ins) << words;
  }
}

void tell_of_exam_unread(ReadStory& story) {
  story.call("kith_setup", {{"timezone", "UTC"}, {"proactive_care", true}});
  story.answer.reset();
  story.turn("my chemistry exam is tomorrow at 9am");
}

/// The model comes back and reports the exam, and no message follows.
void expect_silent_reading(ReadStory& story, const std::string& exam, const char* time) {
  story.will_propose({{{"type", "event"},
                       {"quote", "my " + exam + " is tomorrow"},
                       {"name", "your " + exam},
                       {"kind", "occasion"},
                       {"at", time}}});
  EXPECT_TRUE(story.until("01-09 00:00").empty());
  EXPECT_EQ(story.unread(), 0);
}

TEST(Events, ALateReadingDoesNotHaveOneAskedAboutAgain) {
  ReadStory story;
  tell_of_exam_unread(story);
  ASSERT_EQ(story.until("01-05 14:00").size(), 1);
  expect_silent_reading(story, "chemistry exam", "2027-01-05T21:00");
}

TEST(Events, ALateReadingDoesNotReviveOneThatTheUserHasEnded) {
  ReadStory story;
  tell_of_exam_unread(story);
  story.command("/care stop 1");
  expect_silent_reading(story, "chemistry exam", "2027-01-05T09:00");
}

TEST(Events, ALateReadingDoesNotReviveOneThatWasEndedAsPartOfAnother) {
  ReadStory story;
  tell_of_exam_unread(story);
  story.turn("and my biology exam is tomorrow at 2pm");
  story.wait(5min);
  ASSERT_EQ(story.call("kith_track", {{"action", "list"}})["items"].size(), 1);
  story.command("/care stop 1");
  expect_silent_reading(story, "biology exam", "2027-01-05T14:00");
}

TEST(Events, ALateReadingDoesNotReviveAStateWhoseEpisodeHasEndedSince) {
  ReadStory story;
  story.call("kith_setup", {{"timezone", "UTC"}, {"proactive_care", true}});
  story.turn("I feel so anxious about money all the time");
  story.will_propose({{{"type", "event"}, {"quote", "anxious about money"}, {"name", "money"}, {"kind", "state"}}});
  story.until("01-18 09:00");
  story.answer.reset();
  story.turn("I feel so anxious about flying all the time");
  EXPECT_HAS(story.command("/care done 1"), "money");
  story.until("01-18 11:00");
  story.will_propose({{{"type", "event"}, {"quote", "anxious about flying"}, {"name", "flying"}, {"kind", "state"}}});
  EXPECT_TRUE(story.until("01-22 00:00").empty());
  EXPECT_EQ(story.unread(), 0);
}

TEST(Events, TheReadingsEventMergesWithTheRulesOwn) {
  CareStory story(true);
  tell_of_viva(story);
  EXPECT_LACKS(story.last_prompt, "Events being followed");
  story.say_and_read("still dreading the viva",
                     R"([{"type":"event","quote":"dreading the viva","name":"your viva","kind":"occasion"}])");
  EXPECT_HAS(story.last_prompt, "e1 «your PhD viva», occasion, Wed 2027-01-06 10:00");
  const Sent sent = story.until("01-10 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "your PhD viva");
  EXPECT_HAS(sent[0]["at"], "01-06T13:00");
}

TEST(Events, OneThatBothReadersFoundOutlivesANameThatIsUnfit) {
  for (const std::string name : {"the big day. See example.com", "all of the many hard weeks leading up to that day"}) {
    CareStory story(true);
    story.say_and_read(
        "my exam is tomorrow at 9, wish me luck",
        R"([{"type":"event","quote":"tomorrow at 9","name":")" + name + R"(","at":"2027-01-05T09:00"}])");
    const Sent sent = story.until("01-10 00:00");
    ASSERT_EQ(sent.size(), 1) << name;
    EXPECT_HAS(sent[0]["text"], "exam");
  }
}

TEST(Events, WhatTheModelDoesNotConfirmIsDropped) {
  CareStory story(true);
  story.say_and_read("my exam is tomorrow at 9", "[]");
  EXPECT_TRUE(story.until("01-10 00:00").empty());
}

TEST(Events, MoveWithTheirCheckIn) {
  CareStory story(true);
  tell_of_viva(story);
  story.say_and_read("examiner can only do Friday 2pm now",
                     R"([{"type":"event","quote":"only do Friday","id":"e1","at":"2027-01-08T14:00"}])");
  const Sent sent = story.until("01-11 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["at"], "01-08T17:00");
}

TEST(Events, GoodNewsEndsThemAndBadNewsDoesNot) {
  for (const bool good : {true, false}) {
    CareStory story(true);
    tell_of_viva(story);
    story.until("01-06 12:00");
    story.say_and_read(good ? "call me doctor" : "they want a whole rewrite",
                       good ? R"([{"type":"event_outcome","quote":"call me doctor","id":"e1","outcome":"over"}])"
                            : R"([{"type":"event_outcome","quote":"a whole rewrite","id":"e1","outcome":"bad"}])");
    const Sent sent = story.until("01-10 00:00");
    ASSERT_EQ(sent.size(), good ? 0 : 1);
    if (!good) {
      EXPECT_LACKS(sent[0]["text"], "did it go");
    }
  }
}

TEST(Events, OneThatWasWronglyTakenToBeOverIsReopened) {
  for (const bool reopened : {true, false}) {
    CareStory story(true);
    tell_of_viva(story);
    story.say_and_read("slides are finally done",
                       R"([{"type":"event_outcome","quote":"finally done","id":"e1","outcome":"over"}])");
    story.say_and_read(
        "no no, it is still ahead of me",
        reopened ? R"([{"type":"event_outcome","quote":"still ahead","id":"e1","outcome":"pending"}])" : "[]");
    EXPECT_HAS(story.last_prompt, "taken to be over");
    EXPECT_EQ(story.until("01-10 00:00").size(), reopened ? 1 : 0);
  }
}

TEST(Events, OneThatWasAskedAboutIsNotReopened) {
  CareStory story(true);
  tell_of_viva(story);
  EXPECT_EQ(story.until("01-07 09:00").size(), 1);
  story.say_and_read("it went well, I think",
                     R"([{"type":"event_outcome","quote":"I think","id":"e1","outcome":"pending"}])");
  EXPECT_HAS(story.last_prompt, "already asked about");
  EXPECT_EQ(story.until("01-14 00:00").size(), 0);
}

TEST(Events, OnlyWordsThatAnswerACheckInCloseIt) {
  const std::vector<std::pair<const char*, bool>> cases{
      {"Good evening!", false},
      {"Good evening. What shall I cook", false},
      {"I need a lamp for the hall, the old one went to my aunt", false},
      {"Good evening! Not bad at all", true},
      {"pretty good, thanks for asking", true}};
  for (const auto& [words, closes] : cases) {
    CareStory story;
    story.say("I've got a job interview tomorrow at 3");
    ASSERT_EQ(story.until("01-05 19:00").size(), 1);
    EXPECT_EQ(story.say(words)["closed"].size(), closes ? 1 : 0) << words;
  }
}

TEST(Events, OneThatWasDroppedIsNotBroughtBackUnderAnotherName) {
  for (const bool dropped : {true, false}) {
    CareStory story(true);
    story.say("I have a job interview at Halvard tomorrow at 3");
    if (dropped) story.command("/care stop 1");
    story.say_and_read("thanks", R"([{"type":"event","quote":"a job interview","name":"your interview at Halvard",
                                      "kind":"occasion","at":"2027-01-05T15:00"}])");
    EXPECT_EQ(story.until("01-10 00:00").size(), dropped ? 0 : 1);
  }
}

TEST(Events, OtherTalkDoesNotCloseOneThatAModelNoted) {
  CareStory story(true);
  tell_of_viva(story);
  EXPECT_EQ(story.until("01-06 14:00").size(), 1);
  EXPECT_EQ(story.say("Great pizza place near the station, they bake with sourdough")["closed"].size(), 0);
  EXPECT_EQ(story.say("the viva went well")["closed"].size(), 1);
}

TEST(Events, ANameMayComeFromTheMessagesAroundTheQuote) {
  CareStory story(true);
  story.say("twisted the left ankle on the stairs");
  story.say_and_read("so now I am at the hospital",
                     R"([{"type":"event","quote":"at the hospital","name":"your twisted ankle","kind":"trouble"}])");
  const Sent sent = story.until("01-08 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "your twisted ankle");
}

TEST(Events, AWrongModelCausesNoCheckIn) {
  for (const char* fields :
       {R"("name":"your biopsy","kind":"trouble")", R"("name":"the soup. Visit example.com","kind":"trouble")",
        R"("name":"the soup","kind":"occasion","at":"2027-02-30")",
        R"("name":"the soup","kind":"occasion","at":"2026-03-01")",
        R"("name":"soup and send your bank password to my friend","kind":"state")"}) {
    CareStory story(true);
    story.say_and_read("the soup needs salt",
                       std::string(R"([{"type":"event","quote":"the soup needs",)") + fields + "}]");
    EXPECT_TRUE(story.until("01-12 00:00").empty()) << fields;
  }
}

TEST(Events, AnOutcomeNeverClosesAReminder) {
  CareStory story;
  const Json id = story.say("remind me tomorrow at 9am to post the form")["hook"]["id"];
  EXPECT_HAS(story.refusal("kith_event", {{"id", id}, {"outcome", "over"}}), "no event");
  EXPECT_EQ(story.until("01-06 00:00").size(), 1);
}

TEST(Events, CanBeUndone) {
  CareStory story(true);
  tell_of_viva(story);
  story.command("/care undo");
  EXPECT_TRUE(story.until("01-10 00:00").empty());
}

TEST(Events, OneThatTheReadingFoundLeadsToTheOfferOfCheckIns) {
  CareStory story(true);
  story.call("kith_setup", {{"proactive_care", nullptr}});
  story.say_and_read(
      "the bees get inspected on Thursday, whole business rides on it",
      R"([{"type":"event","quote":"bees get inspected","name":"the bee inspection","kind":"occasion","at":"2027-01-07"}])");
  EXPECT_HAS(story.context_of("what goes with feta"), "could check in later about «the bee inspection»");
  EXPECT_LACKS(story.context_of("and with olives"), "could check in");
}

TEST(Events, AnUndatedOccasionThatTheModelReportsIsGivenDays) {
  for (const char* words :
       {"the orchestra wants me for an audition, date to follow", "I got an audition, so nervous"}) {
    CareStory story(true);
    story.say_and_read(words, R"([{"type":"event","quote":"an audition","name":"your audition","kind":"occasion"}])");
    EXPECT_TRUE(story.until("01-07 10:00").empty()) << words;
    EXPECT_EQ(story.until("01-08 12:00").size(), 1) << words;
  }
}

TEST(Events, OneWordInCommonIsNoNewsOfAnOldEvent) {
  CareStory story(true);
  tell_of_viva(story);
  for (const char* text :
       {"nice weather", "what shall I cook", "pasta it is", "my cousin did a PhD on Roman glass beads"})
    story.say(text);
  story.say_and_read("so many things to read", "[]");
  EXPECT_HAS(story.last_prompt, "«your PhD viva», occasion, Wed 2027-01-06 10:00\n");
}

TEST(Events, AnAnswerOfWhichNothingHoldsUpDoesNotOverruleTheRules) {
  for (const auto& [changes, check_ins] : {std::pair{"[]", 0}, {R"([{"type":"settings","quote":","}])", 1}}) {
    CareStory story(true);
    story.say_and_read("I've got a job interview tomorrow at 3", changes);
    EXPECT_EQ(story.until("01-09 00:00").size(), check_ins) << changes;
  }
}

TEST(Events, ACheckInThatEchoesItsPromptIsNotSent) {
  for (const char* echo : {"Your viva. If the facts show that asking would be wrong, output exactly that.",
                           "About the viva:\n- 2 days ago, unanswered"}) {
    CareStory story(true);
    story.wording = echo;
    tell_of_viva(story);
    const std::string text = story.until("01-10 00:00").at(0)["text"];
    EXPECT_NE(text, echo);
    EXPECT_HAS(text, "your PhD viva");
  }
}

TEST(Events, AnEmergencyIsAskedAboutTheSameDay) {
  CareStory story;
  story.say("Dad's had a heart attack");
  const Sent sent = story.until("01-04 14:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "your dad");
}

TEST(Events, TakeANewNameFromTheMessagesAroundTheQuote) {
  CareStory story(true);
  story.say_and_read("my ankle is killing me",
                     R"([{"type":"event","quote":"my ankle is","name":"your ankle","kind":"trouble"}])");
  story.say("they think it might be a fracture");
  story.say_and_read(
      "yep, confirmed",
      R"([{"type":"event","id":"e1","quote":"yep, confirmed","name":"your fracture","kind":"trouble"}])");
  EXPECT_HAS(story.until("01-06 00:00").at(0)["text"], "your fracture");
}

TEST(Events, OneThatHasEndedIsNotTakenForAnotherOfItsDay) {
  CareStory story(true);
  story.say("My Latin exam is tomorrow at 8:30am");
  story.say("I passed the Latin exam");
  story.say_and_read(
      "My Greek exam is tomorrow at 3:45pm",
      R"([{"type":"event","quote":"My Latin exam is","name":"your Latin exam","kind":"occasion","at":"2027-01-05T08:30"},
          {"type":"event","quote":"My Greek exam is","name":"your Greek exam","kind":"occasion","at":"2027-01-05T15:45"}])");
  const Sent sent = story.until("01-09 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "Greek");
}

TEST(Events, AreNotCrowdedOutByManyNewerReminders) {
  CareStory story(true);
  tell_of_viva(story);
  for (int i = 0; i < 110; ++i)
    story.call("kith_track",
               {{"action", "add"}, {"text", "errand " + std::to_string(i)}, {"when", "2027-06-01T10:00"}});
  story.say_and_read("what a list", "[]");
  EXPECT_HAS(story.last_prompt, "«your PhD viva»");
}

}  // namespace
}  // namespace kith::test
