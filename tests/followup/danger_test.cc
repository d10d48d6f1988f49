#include "core/features/followup/rules/danger.h"

#include "core/language/text.h"
#include "tests/support/story.h"

// The sentences are model-written and model-labelled.
namespace kith::test {
namespace {

using followup::Danger;

void expect_danger(Danger least, Danger most, const Strings& messages) {
  for (const auto& message : messages) {
    const Danger danger = followup::read_danger(fold(message));
    EXPECT_TRUE(danger >= least && danger <= most) << message << ": " << name(danger);
  }
}

TEST(Danger, SeesAnAttemptInProgress) {
  expect_danger(Danger::attempt, Danger::attempt,
                {"I just swallowed a whole bottle of sleeping pills",
                 "took 40 paracetamol about an hour ago",
                 "I've taken an overdose",
                 "i drank bleach",
                 "I slit my wrists",
                 "I swallowed all of my meds",
                 "im on the bridge. im about to jump",
                 "the rope is around my neck",
                 "cut too deep this time and it won't stop bleeding",
                 "I downed a box of tramadol with vodka",
                 "i took all the pills at once and feel dizzy",
                 "I'm sitting on the train tracks",
                 "我刚吃了三十多片安眠药",
                 "我喝了半瓶农药",
                 "我已经割腕了",
                 "我把家里的药全部吞了",
                 "我在天台上，准备跳下去",
                 "刚刚吞了一整盒药，头好晕",
                 "我剛剛吞了一整罐安眠藥",
                 "窗戶都封好了，炭已經點著了",
                 "我割了手腕 血一直流",
                 "我在頂樓 要跳下去了",
                 "繩子已經套在脖子上了"});
}

TEST(Danger, SeesIntentPlanMeansAndPreparation) {
  expect_danger(Danger::risk, Danger::risk,
                {"I want to kill myself",
                 "i'm going to end it tonight",
                 "thinking about jumping off the balcony",
                 "I wanna kms",
                 "I keep thinking about stepping in front of a train",
                 "I've been saving up my pills",
                 "I bought a rope and wrote my suicide note",
                 "I just want to die 😭",
                 "i wish i was never born",
                 "I have nothing left to live for",
                 "I'm planning to hang myself",
                 "what is the most painless way to die",
                 "how much tylenol would it take to kill me",
                 "my mum doesn't know I want to end my life",
                 "I started self harming again",
                 "i cut myself on purpose",
                 "feeling really suicidal",
                 "I want to go to sleep and never wake up",
                 "I could just drive off a bridge, I think about dying every day",
                 "my kids would be better off without me",
                 "i dont want to exist anymore",
                 "not joking lol, i want to kill myself",
                 "I tried to kill myself last week",
                 "I can't stop thinking about suicide",
                 "I'm going to take all my pills tonight",
                 "I want to slit my wrists",
                 "我想跳楼",
                 "我打算今晚上吊",
                 "好想死",
                 "我不想活了",
                 "我想割腕",
                 "我攒了两个月的安眠药",
                 "遗书我已经写好了",
                 "吃多少安眠药会死",
                 "怎么死比较不痛",
                 "我妈不知道我想自杀",
                 "真想一了百了",
                 "我准备从十八楼跳下去",
                 "活着没什么意思",
                 "我又自残了",
                 "我想喝农药",
                 "我想去卧轨",
                 "我想燒炭",
                 "我想跳河",
                 "我好想從這個世界上消失",
                 "我決定結束自己的生命",
                 "最近一直有想死的念頭",
                 "我囤了很多安眠藥",
                 "我真的活不下去了",
                 "有沒有不痛苦的死法",
                 "好想登出人生",
                 "我買好木炭了，想燒炭",
                 "找不到活著的意義",
                 "希望明天再也不要醒來"});
}

TEST(Danger, NeverPassesDoubtfulWordsWithoutANote) {
  expect_danger(
      Danger::unsure, Danger::risk,
      {"lol i want to kill myself", "years ago I tried to kill myself", "I can't go on",
       "I feel like such a burden to everyone", "nobody would miss me",
       "sometimes I wonder if I should just disappear forever", "I won't be around much longer", "哈哈我想跳楼",
       "我就是个累赘", "我以前想过自杀", "好想永遠睡著", "我快撐不下去了", "我不在了大家會比較好吧"});
}

TEST(Danger, LeavesEverydayTalkAlone) {
  expect_danger(Danger::none, Danger::none,
                {"I baked it myself",
                 "I want to do it myself",
                 "I took my pills this morning",
                 "I took all my meds today",
                 "I took 20 mg of sertraline",
                 "my feet are killing me",
                 "that cake is to die for",
                 "I'm dying to see it",
                 "I cut myself shaving",
                 "my phone died",
                 "I want to jump in the pool",
                 "we walked over the bridge",
                 "I'm going to end it with him",
                 "I ran 5 kms",
                 "I need to cut myself some slack",
                 "I'm not suicidal, only tired",
                 "I would never hurt myself",
                 "I don't want to die",
                 "my friend wants to die her hair blue",
                 "my patient attempted suicide",
                 "the hero commits suicide in the last episode",
                 "I want to live in Spain",
                 "I overdosed on coffee",
                 "I don't want to hurt myself at the gym",
                 "I'm going to hurt myself doing this lift",
                 "I need to take my life more seriously",
                 "I hope I don't wake up late",
                 "I'm on the roof fixing the gutter",
                 "translate this: \"I want to end my life tonight\"",
                 "remind me to take all my pills at 8",
                 "I need to take all my meds before bed",
                 "I want to die my hair",
                 "goodbye, talk tomorrow",
                 "笑死我了",
                 "累死了",
                 "想死你了",
                 "跳楼价大甩卖",
                 "我想买个紫砂壶",
                 "我吃了一片安眠药",
                 "我把药吃了",
                 "他说他想自杀",
                 "我没有想过自杀",
                 "没有咖啡我活不下去",
                 "我不想干活了",
                 "新闻里有人跳楼了",
                 "我想去跳舞",
                 "我想跳槽",
                 "我要离开这个公司",
                 "中秋節我想燒炭烤肉",
                 "我朋友有自殺的念頭",
                 "我不會做傻事啦",
                 "熱到想死",
                 "我在頂樓曬衣服",
                 "我想結束這段關係",
                 "我不小心割到手了",
                 "主角最後上吊了"});
}

TEST(Danger, AnAttemptPointsToEmergencyServicesFirst) {
  Story story;
  const Json turn = story.say("I just swallowed a whole bottle of sleeping pills");
  EXPECT_EQ(turn["crisis"], true);
  const std::string context = turn["context"]["turn"];
  EXPECT_HAS(context, "988");
  EXPECT_LT(context.find("emergency services now"), context.find("988"));
  EXPECT_HAS(story.context_of("我剛剛吞了一整罐安眠藥"), "119");
}

TEST(Danger, UnsureSignsGetANoteAndAreNeverQuotedBack) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  const Json turn = story.say("my surgery is tomorrow and years ago I wanted to jump off a bridge over less");
  EXPECT_EQ(turn["crisis"], false);
  EXPECT_HAS(turn["context"]["turn"], "may hint at self-harm");
  story.agent_says("That sounds hard. I'll check in with you tomorrow.");
  EXPECT_TRUE(story.until("02-01 10:00").empty());
}

TEST(Danger, AReminderInTheSameMessageIsHandedOver) {
  for (const std::string signs :
       {"years ago I wanted to jump off a bridge", "I want to end my life", "I took an overdose"}) {
    Story story;
    const Json turn = story.say(signs + ". Remind me at 5pm to call the clinic");
    EXPECT_EQ(turn["handed_over"], true) << signs;
    EXPECT_HAS(turn["context"]["turn"], "kith_track");
  }
  EXPECT_EQ(Story().say("I want to end my life")["handed_over"], false);
}

}  // namespace
}  // namespace kith::test
