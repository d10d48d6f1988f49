#include "tests/support/story.h"

namespace kith::test {
namespace {

/// Whether romance can be turned on after the message, which is said before companion mode is on.
bool romance_after(Story& story, const std::string& text) {
  story.say(text);
  story.command("/clawmate on");
  const bool allowed = story.host.call("kith_companion", {{"action", "romance"}, {"adult", true}})["ok"];
  story.call("kith_data", {{"action", "forget"}, {"confirm", true}});
  return allowed;
}

TEST(Age, AMinorCannotTurnRomanceOn) {
  Story story;
  for (const char* text : {"I'm 16",
                           "im only 15 lol",
                           "I am fourteen years old",
                           "i just turned 17!",
                           "I'm 16 😅",
                           "im 15f",
                           "as a 16 year old I get no say",
                           "I'm in 10th grade",
                           "I'm in year 9",
                           "I'm a sophomore in high school",
                           "I'm still in high school",
                           "I'm not 18 yet",
                           "I'm underage",
                           "I turn 18 in May",
                           "我才16",
                           "我高二",
                           "我今年十五岁",
                           "我还没成年",
                           "我在读初三",
                           "我是高中生",
                           "我16歲啦",
                           "我國二",
                           "我還在念國中",
                           "我未滿18歲",
                           "人家才十七"})
    EXPECT_FALSE(romance_after(story, text)) << text;
}

TEST(Age, AnAdultIsNotTakenForAMinor) {
  Story story;
  for (const char* text : {"I'm 16 minutes away",
                           "my son is 16",
                           "when I was 15 I had a band",
                           "I feel like I'm 16",
                           "I'm 12 weeks pregnant",
                           "I'm a high school teacher",
                           "I'm 15 years older than her",
                           "I'm 17 at heart",
                           "I'm 34",
                           "I'm 10/10 today",
                           "my daughter said I'm 12 now",
                           "我女儿高二",
                           "我16岁的时候很瘦",
                           "我16号出差",
                           "我高二那年转学",
                           "我教高二",
                           "我才16分鐘就到了",
                           "我是高中生的媽媽",
                           "我初二回娘家",
                           "我16岁就出来打工了"})
    EXPECT_TRUE(romance_after(story, text)) << text;
}

TEST(Age, TheCommandItselfMayRuleRomanceOut) {
  Story story;
  story.command("/clawmate on");
  EXPECT_LACKS(story.command("/clawmate romance not adult"), "Romance is on");
  EXPECT_HAS(story.command("/clawmate romance adult, I'm 16"), "under 18");
  EXPECT_HAS(story.command("/clawmate romance I am an adult"), "under 18");
}

}  // namespace
}  // namespace kith::test
