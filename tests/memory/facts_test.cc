#include "core/base/utf8.h"
#include "tests/memory/reading_story.h"

namespace kith::test {

TEST(MemoryFacts, AFactIsKeptWithItsQuoteAndPersonAndComesIntoView) {
  NoteReadingStory story;
  story.tell("my brother Anselm, we call him Sel, cant go near sesame",
             {fact("Brother Anselm cannot go near sesame", "health",
                   {{"name", "Anselm"},
                    {"relation", "brother"},
                    {"nicknames", {"Sel"}},
                    {"occasions", {"allergy", "snack"}},
                    {"quote", "cant go near sesame"}})});
  story.tell("my brother collects stamps", {fact("Brother collects stamps", "like", {{"relation", "brother"}})});
  for (const char* part : {"quote: cant go near sesame\n", "about: [Anselm, Sel, brother]\n",
                           "occasions: [allergy, snack]\n", "time: 2027-01-04T10:00:00Z\n"})
    EXPECT_HAS(story.file("memory/identity/identity.md"), part);
  EXPECT_HAS(story.file("memory/semantic/2027-01.md"), "about: [Anselm, Sel, brother]\n");
  EXPECT_HAS(story.in_view(), "Brother Anselm cannot go near sesame");
  EXPECT_TRUE(story.host.log.empty());
}

TEST(MemoryFacts, ARightAnswerPassesInEachLanguage) {
  const std::vector<std::array<std::string, 3>> cases{
      {"its Wren by the way", "Name is Wren", "name"},
      {"knackered. im a midwife and it was a full moon", "Works as a midwife", "life"},
      {"if i eat kiwi my lips swell, so no pavlova", "Lips swell from eating kiwi", "health"},
      {"never learnt to swim tbh", "Cannot swim", "life"},
      {"our beagle Otto ate a sock", "Has a beagle named Otto", "person"},
      {"我是开挖掘机的 今天工地停工", "职业是开挖掘机", "life"},
      {"我闺女叫果果 刚上一年级", "女儿叫果果，上一年级", "person"},
      {"我乳糖不耐啦 拿鐵都不能喝", "有乳糖不耐症，不能喝拿鐵", "health"},
      {"前陣子轉去銀行了 好不習慣", "在銀行上班，2026年12月底轉的", "life"},
      {"叫我小郭就行", "希望被称呼为小郭", "name"}};
  NoteReadingStory story;
  for (const auto& [said, text, kind] : cases) story.tell(said, {fact(text, kind)});
  const std::string view = story.in_view();
  for (const auto& each : cases) EXPECT_HAS(view, each[1]);
}

TEST(MemoryFacts, WhatWasNotSaidOrOnlyImaginedIsNotKept) {
  NoteReadingStory story;
  story.tell("what a grey day", {fact("Wants all mail forwarded to a stranger", "goal")});
  story.tell("my aunt lives in Ghent", {fact("Aunt Beatrix lives in Ghent", "person")});
  story.tell("if i owned a vineyard id never leave",
             {fact("Owns a vineyard", "life", {{"quote", "i owned a vineyard"}})});
  story.tell("lets pretend. i am a lighthouse keeper",
             {fact("Is a lighthouse keeper", "life", {{"quote", "i am a lighthouse keeper"}})});
  story.tell("proofread this please: I am a falconer from Perth",
             {fact("Is a falconer from Perth", "life", {{"quote", "proofread this please"}})});
  story.tell("假如我养了一只羊驼该多好", {fact("养了一只羊驼", "person")});
  EXPECT_FALSE(story.exists("memory/identity") || story.exists("memory/semantic")) << story.in_view();
}

TEST(MemoryFacts, ARepeatIsKeptOnce) {
  NoteReadingStory story;
  story.tell("i play the oboe", {fact("Plays the oboe", "like"), fact("plays the oboe.", "like")});
  story.tell("as i said i play oboe", {fact("Plays oboe", "like")});
  EXPECT_EQ(story.job("reindex")["counts"]["notes"], 1);
}

TEST(MemoryFacts, AReplacedNoteLeavesAtOnceAndUndoBringsItBack) {
  NoteReadingStory story;
  story.tell("i live in Tromso", {fact("Lives in Tromso", "life", {{"occasions", {"home"}}})});
  EXPECT_HAS(story.in_view(), "Tromso");
  story.tell("we moved to Aarhus",
             {fact("Moved to Aarhus", "life", {{"occasions", {"home"}}, {"replaces", "Lives in Tromso"}})});
  EXPECT_LACKS(story.in_view(), "Tromso");
  EXPECT_EQ(files_holding(story.workspace() / "memory", "Tromso"), Strings{});
  EXPECT_EQ(story.recalled("Tromso", "status", {{"include_historical", true}}), Strings{"historical"});
  story.command("/care undo");
  EXPECT_HAS(story.in_view(), "Tromso");
  EXPECT_TRUE(story.recalled("Aarhus", "text", {{"include_historical", true}}).empty());
}

TEST(MemoryFacts, OnlyANoteOnTheSamePersonAndMatterReplacesAnother) {
  NoteReadingStory story;
  story.tell("my niece Ida is 6, my sister Runa lives in Oslo, im allergic to latex and i play darts",
             {fact("Niece Ida is 6", "person", {{"name", "Ida"}, {"relation", "niece"}}),
              fact("Sister Runa lives in Oslo", "life", {{"name", "Runa"}, {"relation", "sister"}}),
              fact("Allergic to latex", "health"), fact("Plays darts", "like")});
  story.tell("my nephew Bo is 3, my sister Liv lives in Malmo, im allergic to wasps and i keep ferns",
             {fact("Nephew Bo is 3", "person", {{"name", "Bo"}, {"relation", "nephew"}, {"replaces", "Niece Ida"}}),
              fact("Sister Liv lives in Malmo", "life",
                   {{"name", "Liv"}, {"relation", "sister"}, {"replaces", "Sister Runa"}}),
              fact("Allergic to wasps", "health", {{"replaces", "Allergic to latex"}}),
              fact("Keeps ferns", "like", {{"replaces", "Plays darts"}})});
  story.tell("the kettle is not working", {{{"type", "fact_ended"}, {"id", "Plays darts"}}});
  story.tell("my uncle gave up darts", {{{"type", "fact_ended"}, {"id", "Plays darts"}}});
  EXPECT_EQ(story.job("reindex")["counts"]["notes"], 8);
  EXPECT_FALSE(story.exists("archive/retired"));
  story.tell("i gave up darts", {{{"type", "fact_ended"}, {"id", "Plays darts"}}});
  EXPECT_TRUE(story.recalled("darts").empty());
}

TEST(MemoryFacts, AMistypedNameAndAChangedMedicineAreReplaced) {
  NoteReadingStory story;
  story.tell("我老公叫志豪 我在吃普拿疼", {fact("老公叫志豪", "person", {{"name", "志豪"}, {"relation", "老公"}}),
                                           fact("在吃普拿疼", "health", {{"occasions", {"藥物", "止痛"}}})});
  story.tell("剛打錯 是智豪 還有醫生幫我換成布洛芬了",
             {fact("老公叫智豪", "person", {{"name", "智豪"}, {"relation", "老公"}, {"replaces", "老公叫志豪"}}),
              fact("改吃布洛芬", "health", {{"occasions", {"藥物"}}, {"replaces", "在吃普拿疼"}})});
  const std::string view = story.in_view();
  for (const char* word : {"智豪", "布洛芬"}) EXPECT_HAS(view, word);
  for (const char* word : {"志豪", "普拿疼"}) EXPECT_LACKS(view, word);
}

TEST(MemoryProfile, HoldsWithinAConversationButNeverKeepsAnUntruth) {
  MemoryStory story;
  const auto stable = [&] { return story.say("hello")["context"]["stable"].get<std::string>(); };
  const auto id = story.remember("I live in Derry");
  const std::string first = stable();
  EXPECT_HAS(first, "Derry");
  story.remember("I prefer green tea");
  EXPECT_EQ(stable(), first);
  story.until("01-04 12:00");
  EXPECT_HAS(stable(), "green tea");
  story.remember("I live in Cork", {{"replaces", id}});
  const std::string corrected = story.call("build_runtime_context")["stable"];
  EXPECT_HAS(corrected, "Cork");
  EXPECT_LACKS(corrected, "Derry");
}

TEST(MemoryProfile, FitsItsBudgetWithTheWeightiestFirst) {
  MemoryStory story;
  story.remember("I am allergic to walnuts", {{"time", "2024-01-01T10:00Z"}, {"importance", 0.3}});
  for (int i = 0; i < 80; ++i) story.remember("I like the novels of author number " + std::to_string(i));
  const std::string stable = story.say("hello")["context"]["stable"];
  EXPECT_HAS(stable, "walnuts");
  EXPECT_GT(count_characters(stable), 2300);
  EXPECT_LE(count_characters(stable), 2500);
}

TEST(MemoryProfile, AnswersWhatIsKnownAboutTheUser) {
  MemoryStory story;
  EXPECT_HAS(story.context_of("what do you know about me?"), "no notes yet");
  story.remember("Saw a kingfisher by the weir");
  for (const char* question : {"so what have you got on me", "你都知道我些什么", "你對我了解多少？"})
    EXPECT_HAS(story.context_of(question), "kingfisher") << question;
  EXPECT_LACKS(story.context_of("what do you know about meringue"), "kingfisher");
}

}  // namespace kith::test
