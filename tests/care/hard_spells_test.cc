#include "core/person/hard_news.h"
#include "tests/care/support.h"

namespace kith::test {
namespace {

TEST(HardNews, IsFoundWherePlainlyStated) {
  for (const char* words :
       {"My grandmother passed away last night.", "we had to put our dog to sleep today", "nan died",
        "Ottilie dumped me", "my husband wants a divorce", "I just got laid off", "so they fired me",
        "my sister was diagnosed with breast cancer", "dad had a stroke, on my way there",
        "my mum is in intensive care", "外婆昨晚过世了", "我跟女朋友分手了", "今天被裁了", "我妈查出乳腺癌",
        "阿公中風送醫院了", "我被資遣了", "奶奶今早走了 没见到最后一面"})
    EXPECT_TRUE(find_hard_news(Text(words))) << words;
}

TEST(HardNews, IsNotFoundInHyperboleFictionOrOtherPeoplesNews) {
  for (const char* words : {"my phone died",
                            "my mom died laughing at that",
                            "my dad passed his test",
                            "my son passed today",
                            "my friend's dad died",
                            "my colleague got laid off",
                            "I got fired up by that talk",
                            "in the game my dog died",
                            "my dad died ten years ago",
                            "what if I got fired?",
                            "I nearly got fired",
                            "my sister broke up with her boyfriend",
                            "my wife left me a note",
                            "we split up the bill",
                            "my dad had a heart attack at the price",
                            "he got fired",
                            "translate this: my father died",
                            "同事被裁了",
                            "我妈走了 家里终于清静",
                            "剧里她爸去世了",
                            "差点被开除",
                            "我朋友分手了",
                            "我得了懒癌",
                            "他爸爸中风了",
                            "我爷爷十年前去世了"})
    EXPECT_FALSE(find_hard_news(Text(words))) << words;
}

TEST(HardSpells, MakeTheCheckInGentleAndLastInProportion) {
  CareStory death;
  EXPECT_HAS(death.context_of("my grandmother passed away last night"), "no jokes");
  const Sent sent = death.until("01-15 10:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_EQ(sent[0]["tone"], "gentle");
  EXPECT_HAS(sent[0]["text"], "so sorry about your grandmother");
  EXPECT_TRUE(death.gentle());
  death.until("01-26 10:00");
  EXPECT_FALSE(death.gentle());

  CareStory job;
  job.say("I just got laid off");
  job.until("01-10 10:00");
  EXPECT_HAS(job.context_of("what is a good soup"), "be light only if they are");
  job.until("01-15 10:00");
  EXPECT_FALSE(job.gentle());
}

TEST(HardSpells, EndWhenTheUserIsBetterOrUndoesThem) {
  CareStory story;
  story.say("Ottilie dumped me");
  story.say("I'm fine now but it still hurts");
  EXPECT_TRUE(story.gentle());
  story.say("honestly I'm feeling much better");
  EXPECT_FALSE(story.gentle());
  story.command("/care undo mood");
  EXPECT_TRUE(story.gentle());
  EXPECT_EQ(story.call("kith_mood", {{"level", "better"}})["gentle"], false);
}

TEST(HardSpells, TheReadingNeedsWordsThatBearItOut) {
  CareStory story(true);
  story.say_and_read("pasta for dinner",
                     R"([{"type":"mood","quote":"pasta for dinner","level":"grief","about":["her father"]}])");
  EXPECT_FALSE(story.gentle());
  story.say_and_read("the adoption fell through",
                     R"([{"type":"mood","quote":"adoption fell through","level":"blow","about":["the adoption"]}])");
  EXPECT_TRUE(story.gentle());
  story.say_and_read("what time is sunset", R"([{"type":"mood","quote":"what time is sunset","level":"better"}])");
  EXPECT_TRUE(story.gentle());
  story.say_and_read("the soup was good", R"([{"type":"mood","quote":"soup was good","level":"better"}])");
  story.say_and_read("这家店的汤很好喝", R"([{"type":"mood","quote":"汤很好喝","level":"better"}])");
  story.say("and what time is sunrise");
  EXPECT_TRUE(story.gentle());
  story.say_and_read("we have made our peace with it",
                     R"([{"type":"mood","quote":"made our peace","level":"better"}])");
  EXPECT_FALSE(story.gentle());
}

TEST(HardSpells, AreToldToTheAgentAheadOfTheNotesThatMayBeLeftOut) {
  CareStory story;
  story.say("my father died this morning");
  story.say("remind me on Friday at 3pm to phone the florist");
  story.say("what time is sunset");
  const std::string notes = story.context_of("when is my reminder about the florist?");
  ASSERT_TRUE(contains(notes, "florist")) << notes;
  EXPECT_LT(notes.find("hard time"), notes.find("florist")) << notes;
}

TEST(HardSpells, AreNamedOnceInACompanionsTurn) {
  CareStory story;
  story.enable_greetings();
  story.say("my father died this morning");
  const std::string notes = story.context_of("what time is sunset");
  EXPECT_HAS(notes, "no hurt feelings");
  ASSERT_TRUE(contains(notes, "hard time"));
  EXPECT_EQ(notes.find("hard time"), notes.rfind("hard time")) << notes;
}

TEST(HardSpells, OutlastAReadingThatSaysNothing) {
  CareStory story(true);
  story.say_and_read("my father died this morning", "[]");
  EXPECT_TRUE(story.gentle());
}

}  // namespace
}  // namespace kith::test
