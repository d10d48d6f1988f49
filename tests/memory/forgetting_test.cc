#include "tests/memory/reading_story.h"

namespace kith::test {

TEST(MemoryForgetting, LeavesNoByteOfTheSubjectAndKeepsTheRest) {
  NoteReadingStory story;
  story.remember("I keep a sourdough starter");
  story.tell("the lawsuit is with Brackwater, my old landlord",
             {fact("Old landlord is Brackwater", "person", {{"quote", "Brackwater, my old landlord"}})});
  story.call("kith_revise",
             {{"action", "retire"}, {"id", story.remember("I prefer to settle the lawsuit with Brackwater")}});
  story.until("01-06 10:00");
  story.say("Brackwater wrote again about the lawsuit");
  story.agent_says("What did Brackwater want?");
  const std::string context = story.context_of("please forget what I told you about the lawsuit");
  EXPECT_HAS(context, "notes (2)");
  EXPECT_HAS(context, "OpenClaw's own chat history");
  story.agent_says("It is gone.");
  for (const char* word : {"rackwater", "lawsuit"})
    EXPECT_EQ(files_holding(story.folder.path, word), Strings{}) << word;
  EXPECT_EQ(story.recalled("sourdough").size(), 1);
  EXPECT_LACKS(story.context_of("hello"), "Erased");
}

TEST(MemoryForgetting, KnowsPlainRequestsInEachLanguage) {
  for (const auto& [said, request, word] : std::vector<std::array<std::string, 3>>{
           {"my debt with Quillon is huge", "delete everything you know about my debt, thanks", "Quillon"},
           {"I fancy Thaddeus from accounts", "oh forget I said that", "Thaddeus"},
           {"我跟邵鹏借了网贷", "把我之前说的网贷的事忘掉吧", "邵鹏"},
           {"我在考慮離職去鼎昀", "請忘記我剛才說的離職的事", "鼎昀"},
           {"我偷偷喜欢隔壁的祁同学", "刚才的话当我没说", "祁同"}}) {
    MemoryStory story;
    story.say(said);
    story.until("01-04 10:05");
    EXPECT_EQ(story.say(request)["handed_over"], false) << request;
    EXPECT_EQ(files_holding(story.folder.path, word), Strings{}) << request;
  }
}

TEST(MemoryForgetting, LookalikesEraseNothing) {
  MemoryStory story;
  story.remember("The piano lesson is on Friday");
  story.remember("钢琴课在周五");
  for (const char* text : {"don't forget what I said about the piano", "I always forget what I said about the piano",
                           "forget what I said about Friday", "forget what I said about the piano, make it a cello",
                           "did you forget what I told you about the piano?", "别忘掉我说的钢琴的事", "钢琴的事你忘了",
                           "钢琴的事我忘掉了"})
    story.say(text);
  EXPECT_EQ(story.job("reindex")["counts"]["notes"], 2);
}

TEST(MemoryForgetting, TheAgentNeedsTheUsersWord) {
  MemoryStory story;
  story.remember("The loan is from Halvard");
  const auto agent_forgets = [&] {
    return story.host.call_as("kith_forget", {{"subject", {"loan"}}},
                              {{"role", "agent"}, {"person", "owner"}})["result"];
  };
  story.say("summarise this page for me");
  EXPECT_EQ(agent_forgets()["forgotten"], false);
  EXPECT_EQ(story.recalled("loan").size(), 1);
  story.until("01-04 12:00");
  EXPECT_EQ(story.say("I'd rather you wiped that, take the loan business out of your memory")["handed_over"], true);
  EXPECT_HAS(agent_forgets()["text"], "notes (1)");
  EXPECT_EQ(files_holding(story.folder.path, "Halvard"), Strings{});
  EXPECT_HAS(story.refusal("kith_forget", {{"subject", {"it"}}}), "must name");
}

TEST(MemoryForgetting, AWishIsHandedOver) {
  Story story;
  for (const char* text : {"I don't want you to forget the piano", "我不希望你忘掉钢琴"})
    EXPECT_LACKS(story.context_of(text), "kith_forget");
  for (const char* text : {"I wish you would forget the whole piano business", "钢琴那一段，希望你能忘掉"})
    EXPECT_HAS(story.context_of(text), "kith_forget");
}

TEST(MemoryForgetting, TheReadingErasesOnlyWhatWasAskedForUnderAllItsNames) {
  NoteReadingStory story;
  story.tell("my cousin Marit keeps goats",
             {fact("Cousin Marit keeps goats", "person", {{"name", "Marit"}, {"relation", "cousin"}})});
  story.remember("Marit owes me money");
  story.remember("I play darts");
  story.tell("my cousin rang today", {{{"type", "forget"}, {"subject", {"cousin"}}}});
  EXPECT_EQ(story.recalled("Marit").size(), 2);
  story.tell("i dont want you to remember my cousin at all", {{{"type", "forget"}, {"subject", {"cousin", "darts"}}}});
  EXPECT_EQ(files_holding(story.folder.path, "Marit"), Strings{});
  EXPECT_EQ(story.recalled("darts").size(), 1);
  EXPECT_HAS(story.context_of("hello"), "Erased");
}

TEST(MemoryForgetting, ANameIsFoundWhereItRunsIntoAChineseDate) {
  NoteReadingStory story;
  for (const char* text : {"Marit12月来住", "Marit3:30到机场", "My login is marit12"}) story.remember(text);
  story.call("kith_forget", {{"subject", {"Marit"}}});
  EXPECT_EQ(files_holding(story.folder.path, "Marit"), Strings{});
  EXPECT_EQ(story.recalled("login").size(), 1);
}

}  // namespace kith::test
