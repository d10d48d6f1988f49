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
