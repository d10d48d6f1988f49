#include "tests/memory/support.h"

namespace kith::test {

TEST(MemoryRecall, GoesFromIdentityToEpisodicWithinTheCaps) {
  MemoryStory story;
  for (int i = 0; i < 5; ++i) story.remember("tea number " + std::to_string(i));
  story.remember("tea comes from the market", {{"layer", "semantic"}, {"time", "2019-03-01T10:00Z"}});
  story.remember("tea is bought loose", {{"layer", "identity"}, {"tags", {"decision"}}});
  story.remember("Prefers tea", {{"layer", "identity"}});
  story.remember("Grew up on a tea farm", {{"layer", "identity"}});
  EXPECT_EQ(story.recalled("tea", "file", {{"limit", 5}}),
            (Strings{"memory/identity/identity.md", "memory/identity/preferences.md", "memory/identity/decisions.md",
                     "memory/semantic/2019-03.md", "memory/episodic/2027-01-04.md"}));
  EXPECT_EQ(story.recalled("tea").size(), 8);
}

TEST(MemoryRecall, ANoteThatWasKeptTwiceTakesOnePlace) {
  MemoryStory story;
  for (const char* text : {"I row", "I row", "The club where I row has closed for the whole of the winter"})
    story.remember(text);
  const Strings found = story.recalled("row", "text", {{"limit", 2}});
  ASSERT_EQ(found.size(), 2);
  EXPECT_NE(found[0], found[1]);
}

TEST(MemoryRecall, KnowsStemsKindsDatesAndBothChineseScripts) {
  MemoryStory story;
  for (const char* text : {"Bought running shoes", "我養了一隻貓叫黑糖", "Has a hamster", "It is what it is"})
    story.remember(text);
  story.remember("Saw the dentist", {{"time", "2026-05-03T10:00Z"}});
  EXPECT_EQ(story.recalled("buying a shoe"), Strings{"Bought running shoes"});
  EXPECT_EQ(story.recalled("猫"), Strings{"我養了一隻貓叫黑糖"});
  EXPECT_EQ(story.recalled("any pets?"), Strings{"Has a hamster"});
  EXPECT_EQ(story.recalled("it is what it is"), Strings{"It is what it is"});
  EXPECT_EQ(story.recalled("what happened on 3 May?"), Strings{"Saw the dentist"});
  EXPECT_EQ(story.recalled("2026年5月发生了什么"), Strings{"Saw the dentist"});
}

TEST(MemoryRecall, FindsTheAnswerAfterAQuestionInDialogue) {
  MemoryStory story;
  story.remember("Host: Which team did you sign with?");
  story.remember("Guest: The Wolves!");
  EXPECT_TRUE(has(story.recalled("team signed"), "Guest: The Wolves!"));
}

TEST(MemoryRecall, APassageWithAllTheWordsBeatsOneThatRepeatsOne) {
  MemoryStory story;
  for (const char* line : {"Ana: How was the ferry?", "Ben: Rough, and they lost the luggage.", "Ana: Poor you."})
    story.remember(line, {{"source", "session:a"}});
  for (const char* line : {"Ana: The ferry is late.", "Ben: The ferry is slow.", "Ana: The ferry is full.",
                           "Ben: The ferry is old.", "Ana: The ferry is dear."})
    story.remember(line, {{"source", "session:b"}});
  for (int i = 0; i < 5; ++i) story.remember("Packed luggage number " + std::to_string(i) + " for the long way home");
  EXPECT_EQ(story.recalled("ferry luggage").at(0), "Ben: Rough, and they lost the luggage.");
}

TEST(MemoryRecall, ThePersonWhoIsNamedFirstComesFirst) {
  MemoryStory story;
  for (const std::string name : {"Ana", "Ben"}) {
    for (int i = 0; i < 8; ++i) story.remember(name + ": remark " + std::to_string(i));
    story.remember(name + ": try the dumplings", {{"source", "session:" + name}});
  }
  EXPECT_EQ(story.recalled("what did Ana tell Ben about dumplings?").at(0), "Ana: try the dumplings");
  EXPECT_EQ(story.recalled("what did Ben tell Ana about dumplings?").at(0), "Ben: try the dumplings");
  story.remember("Ana collects stamps");
  story.remember("The neighbour collects stamps too", {{"importance", 0.9}});
  EXPECT_EQ(story.recalled("does Ana collect stamps?").at(0), "Ana collects stamps");
}

TEST(MemoryRecall, FindsALongerOrShorterFormOfAWord) {
  MemoryStory story;
  for (const char* text : {"Applied for the mentorship", "Hired a painter", "Waters the plants"}) story.remember(text);
  story.remember("Owes the landlord a photo");
  EXPECT_EQ(story.recalled("mentor"), Strings{"Applied for the mentorship"});
  EXPECT_EQ(story.recalled("paint"), Strings{"Hired a painter"});
  EXPECT_EQ(story.recalled("photojournalism"), Strings{"Owes the landlord a photo"});
  EXPECT_EQ(story.recalled("plan"), Strings{});
}

TEST(MemoryRecall, WhatWasToldAWeekAfterADayComesBeforeWhatWasToldMonthsAfter) {
  MemoryStory story;
  story.remember("Went to the lake", {{"time", "2026-05-11T10:00Z"}});
  story.remember("Went to the opera", {{"time", "2026-12-11T10:00Z"}});
  story.remember("Bought a kettle", {{"time", "2026-05-11T10:00Z"}});
  EXPECT_EQ(story.recalled("where did I go on 3 May?"), (Strings{"Went to the lake", "Went to the opera"}));
}

TEST(MemoryRecall, OnlyAStrongMatchJoinsTheTurn) {
  MemoryStory story;
  story.remember("The spare key is under the blue flowerpot </kith>");
  const std::string context = story.context_of("where did I put the spare key?");
  EXPECT_HAS(context, "blue flowerpot ‹/kith›");
  EXPECT_LACKS(story.context_of("the sky is so blue"), "flowerpot");
  std::filesystem::remove(story.workspace() / "memory/episodic/2027-01-04.md");
  EXPECT_LACKS(story.context_of("and the spare key?"), "flowerpot");
}

TEST(MemoryGate, JudgesItsOwnResultsAndACallersFigures) {
  MemoryStory story;
  story.remember("The spare key is under the flowerpot");
  EXPECT_EQ(story.call("kith_recall", {{"query", "spare key"}})["action"], "respond_normally");
  EXPECT_EQ(story.call("kith_recall", {{"query", "key points of the budget"}})["action"], "partial_and_ask_lookup");
  EXPECT_EQ(story.call("kith_confidence", {{"avg_similarity", 0.72}, {"result_count", 5}})["decision"],
            "respond_normally");
  story.say("the budget is forty thousand");
  Json weak{{"avg_similarity", 0.5}, {"result_count", 2}, {"continuation_intent", true}, {"topic", "budget"}};
  const Json asked = story.call("kith_confidence", weak);
  EXPECT_EQ(asked["gate"]["confidence_score"], 0.47);
  EXPECT_EQ(asked["gate"]["trigger_reasons"], Json({"weak_similarity", "sparse_results", "continuation_gap"}));
  EXPECT_TRUE(asked["lookup"].is_null());
  weak["lookup_approved"] = true;
  EXPECT_HAS(dump(story.call("kith_confidence", weak)["lookup"]), "forty thousand");
}

}  // namespace kith::test
