// Later news must stop a check-in that it has made wrong.
#include "tests/care/support.h"

namespace kith::test {
namespace {

/// Everything that is sent in the week after two messages, of which the second comes on Tuesday at 15:00.
std::string sent_after(CareStory& story, const std::string& first, const std::string& second) {
  story.say(first);
  EXPECT_TRUE(story.until("01-05 15:00").empty()) << first;
  story.say(second);
  Strings texts;
  for (const Json& message : story.until("01-12 00:00")) texts.push_back(message["text"]);
  return join(texts, "\n");
}

std::string sent_after(const std::string& first, const std::string& second) {
  CareStory story;
  return sent_after(story, first, second);
}

const std::string kOperation = "my dad has his heart surgery tomorrow";
const std::string kOperationInChinese = "我爸明天做心脏手术";

TEST(ADeath, ReplacesTheCheckInWithSympathy) {
  for (const auto& [first, second, sympathy] :
       {std::tuple<std::string, std::string, std::string>{kOperation, "dad died", "sorry about your dad"},
        {kOperation, "he passed away this morning", "sorry about your dad"},
        {"my cat has surgery tomorrow", "we had to put her down", "sorry about your cat"},
        {kOperationInChinese, "爸爸过世了", "你爸爸的事"},
        {kOperationInChinese, "他没能抢救过来", "你爸的事"}}) {
    CareStory story;
    const std::string sent = sent_after(story, first, second);
    EXPECT_HAS(sent, sympathy) << second;
    EXPECT_LACKS(sent, "\n") << second;
  }
}

TEST(ADeath, ToldWithAPronounBeginsAHardSpell) {
  CareStory story;
  story.say(kOperation);
  EXPECT_FALSE(story.gentle());
  story.say("he died");
  EXPECT_TRUE(story.gentle());
}

TEST(ADeath, ThatIsOnlyLikelyEndsTheCheckInAndSendsNothing) {
  for (const char* words :
       {"he didn't make it", "we've lost him.", "Pops died this morning", "I'm writing something for his funeral"})
    EXPECT_EQ(sent_after(kOperation, words), "") << words;
  for (const char* words : {"我没有爸爸了", "他不在了", "在办后事"})
    EXPECT_EQ(sent_after(kOperationInChinese, words), "") << words;
}

TEST(ADeath, ToldWithThoughtsOfSelfHarmStillEndsTheCheckIn) {
  EXPECT_EQ(sent_after(kOperation, "he died. I want to kill myself"), "");
}

TEST(ADeath, OfSomeoneElseOrOfNobodyLeavesTheCheckIn) {
  for (const char* words : {"my grandma died", "my laptop died", "he's gone down to theatre",
                            "I'm scared we'll lose him", "they put him to sleep", "what if he doesn't make it?"})
    EXPECT_HAS(sent_after(kOperation, words), "your dad's heart surgery") << words;
}

TEST(ADeath, IsNotReadIntoEverydayWordsAboutSomeoneWhoIsIll) {
  for (const char* words : {"wifi died", "he's dead tired", "he's gone quiet",
                            "I'm at the funeral of a colleague on Friday", "she died", "he's alive and grumbling"})
    EXPECT_HAS(sent_after(kOperation, words), "your dad's heart surgery") << words;
  EXPECT_HAS(sent_after(kOperationInChinese, "护士讲了术后事项"), "手术");
  EXPECT_HAS(sent_after("my grandma has surgery on Thursday", "my grandpa died"), "your grandma's surgery");
  EXPECT_HAS(sent_after("my cat has surgery on Thursday", "my dog died"), "your cat's surgery");
}

TEST(Sympathy, IsNotSentWhereAPronounMayMeanSomeoneElse) {
  EXPECT_LACKS(sent_after(kOperation, "the man in the next bed was lovely. he died last night"), "sorry");
  EXPECT_LACKS(sent_after("my dog has surgery tomorrow", "they had to put him to sleep, for the scan"), "sorry");
  CareStory story;
  story.say("my mum had a stroke. I rang my sister but she didn't make it, the trains are out");
  EXPECT_LACKS(dump(story.until("01-12 00:00")), "sorry");
}

TEST(AnEvent, OutlivesAJokeThatCorrectsItsDayAndTalkOfReading) {
  CareStory story;
  story.say("my exam is tomorrow and I've been reading all night");
  story.say("jk, it's on Wednesday");
  EXPECT_HAS(dump(story.until("01-12 00:00")), "your exam");
}

TEST(ADeath, ThatOnlyTheModelReadsEndsTheCheckIn) {
  CareStory story(true);
  story.say_and_read(kOperation, R"([{"type":"event","quote":"his heart surgery","name":"your dad's heart surgery",
                                      "kind":"occasion","at":"2027-01-05"}])");
  story.say_and_read("worst day of my life. dad collapsed in the ward and passed away",
                     R"([{"type":"event","quote":"dad collapsed in the ward and passed away","name":"your dad",
                          "kind":"loss"}])");
  const Sent sent = story.until("01-12 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "sorry about your dad");
}

TEST(ADeath, HasTheAgentToldOfTheRemindersThatNameThatPerson) {
  CareStory story;
  story.say("remind me every Sunday at 11am to ring grandpa");
  story.say("remind me on Friday at 9am to pay the rent");
  const std::string context = story.context_of("my grandpa passed away last night");
  EXPECT_HAS(context, "has died, and are still due: kith_1 «ring grandpa».");
}

TEST(ADeath, InTheSameMessageAsTheEmergencyIsNoIllness) {
  CareStory story;
  story.say("我外公脑溢血 抢救无效");
  const Sent sent = story.until("01-12 00:00");
  ASSERT_EQ(sent.size(), 1);
  EXPECT_HAS(sent[0]["text"], "你外公的事");
}

TEST(ADeath, IsNotReadIntoOtherWords) {
  for (const char* words : {"my son was so tired, I put him down at six", "my sister practically died when I told her",
                            "my grandpa died of embarrassment", "I'm rewatching Lost, his mum just died",
                            "my horse died again in that game", "外婆走了 我送她到车站的", "狗粮没了",
                            "my wife left me a note on the fridge"}) {
    CareStory story;
    story.say(words);
    EXPECT_FALSE(story.gentle()) << words;
    EXPECT_TRUE(story.until("01-12 00:00").empty()) << words;
  }
}

TEST(GraveNews, EndsTheEventsThatItOvertakes) {
  for (const auto& [first, second, name] :
       {std::tuple{"I have an ultrasound on Thursday", "we lost the baby", "ultrasound"},
        {"my biopsy results come on Thursday", "it's malignant", "biopsy"},
        {"my performance review is on Thursday", "I got laid off", "review"},
        {"周四述职", "我被裁了", "述职"}}) {
    EXPECT_HAS(sent_after(first, "ok"), name);
    const std::string sent = sent_after(first, second);
    EXPECT_FALSE(sent.empty()) << second;
    EXPECT_LACKS(sent, name);
  }
  EXPECT_HAS(sent_after("I have a job interview on Thursday", "I got laid off"), "job interview");
}

TEST(News, ThatIsTakenBackLeadsToNothing) {
  for (const auto& [first, second] : {std::pair{"my aunt died this morning", "oh, false alarm! she's alive"},
                                      {"我奶奶去世了", "说错了 是我室友的奶奶"},
                                      {"我奶奶去世了", "弄错了 她还活着"},
                                      {"my driving test is on Thursday", "just kidding, I can't even park"},
                                      {"my driving test is on Thursday", "so they called it off"},
                                      {"my girlfriend broke up with me", "we talked, we're back together"},
                                      {"周四面试", "对方取消了"}}) {
    CareStory story;
    story.say(first);
    story.say(second);
    EXPECT_TRUE(story.until("01-12 00:00").empty()) << second;
  }
  CareStory story;
  story.say("my aunt died this morning");
  story.say("false alarm");
  EXPECT_FALSE(story.gentle());
}

TEST(News, ThatIsTakenBackStandsIfRepliesAreSetToCloseNothing) {
  CareStory story;
  story.call("kith_setup", {{"closure.auto_close_on_user_reply", false}});
  story.say("my driving test is on Thursday");
  EXPECT_TRUE(story.say("just kidding")["closed"].empty());
}

TEST(AnEvent, IsNotAskedAboutOnceItsResultIsTold) {
  EXPECT_EQ(sent_after("my driving test is tomorrow at 1pm", "ugh, flunked it. hit the kerb"), "");
  EXPECT_EQ(sent_after("明天下午考雅思", "考砸了 听力没听懂"), "");
}

TEST(AnEvent, OutlivesTheResultOfAnother) {
  EXPECT_HAS(sent_after("presentation tomorrow and my surgery is on Thursday", "presentation went really well!"),
             "surgery");
  EXPECT_HAS(sent_after("我周四考试", "闺蜜考试过了"), "考试");
  EXPECT_HAS(sent_after("I have an interview tomorrow and my dad has surgery on Thursday", "interview went great"),
             "surgery");
}

TEST(AnEvent, IsNotAskedAboutAgainstTheUsersWish) {
  for (const Strings& messages : {Strings{"my MRI is on Thursday, I'd rather not talk about it"},
                                  {"my MRI is on Thursday, don't ask me how it went"},
                                  {"周四面试 不要问我结果"},
                                  {"周四面试", "回头别问我怎么样"},
                                  {"周四面试", "面完不要问我"},
                                  {"周四面试", "这件事以后不要提了"}}) {
    CareStory story;
    for (const std::string& words : messages) story.say(words);
    EXPECT_TRUE(story.until("01-12 00:00").empty()) << messages.back();
  }
}

}  // namespace
}  // namespace kith::test
