#include "core/features/style/measures.h"
#include "core/language/wording.h"
#include "tests/style/writers.h"

namespace kith::test {
namespace {

TEST(StyleMeasures, CountsEnglish) {
  const auto measures =
      style::measure({"Hi all, the build is fixed. Can you retest?\n\nCheers,\nMe", "hey ok 👍", "hey thanks!!"});
  EXPECT_EQ(measures.words, 15);
  EXPECT_EQ(measures.typical_length, 2);
  EXPECT_EQ(measures.greetings, (style::Tally{{"Hi", 1}, {"hey", 2}}));
  EXPECT_EQ(measures.signoffs, (style::Tally{{"Cheers", 1}}));
  EXPECT_EQ(measures.emoji, (style::Tally{{"👍", 1}}));
  EXPECT_EQ(measures.habits.at("lower_start"), 2);
  EXPECT_EQ(measures.habits.at("ask_question"), 1);
  EXPECT_EQ(measures.habits.at("repeated_marks"), 1);
}

TEST(StyleMeasures, CountsChineseInCharactersAndAsWritten) {
  const auto measures = style::measure({"經理您好，請問明天方便開會嗎？謝謝。"});
  EXPECT_EQ(measures.traditional, 1);
  EXPECT_EQ(measures.in_units(static_cast<double>(measures.words)), 16);
  EXPECT_EQ(measures.greetings, (style::Tally{{"您好", 1}}));
  EXPECT_EQ(measures.signoffs, (style::Tally{{"謝謝", 1}}));
  for (const char* habit : {"formal", "ask_question", "final_stop"}) EXPECT_EQ(measures.share(habit), 1) << habit;
}

TEST(StyleMeasures, FavouritesAreWhatOthersSeldomWrite) {
  EXPECT_EQ(style::favourite_phrases(
                messages_of({"the @ is well sorted", "well sorted, the @", "@ the end"}, {"1", "2", "3", "4", "5"}))
                .front(),
            "well sorted");
  EXPECT_HAS(join(style::favourite_phrases(chinese_writer()), " "), "好滴");
}

TEST(StyleMeasures, EveryHabitHasItsWords) {
  for (const auto& habit : style::all_habits()) {
    for (const auto language : {Language::en, Language::zh_cn}) EXPECT_NE(say(language, "style.habit." + habit), "");
  }
}

TEST(StyleCheck, TellsTheUserFromAStrangerAndSaysWhatToChange) {
  Desk desk;
  desk.learn(casual_writer());
  const Json own = desk.check("hey u free sat for dinner");
  const Json stiff = desk.check(kStiffDraft);
  EXPECT_GT(own["score"], 50);
  EXPECT_LT(stiff["score"], 30);
  EXPECT_EQ(own["advice"], Json::array());
  EXPECT_HAS(stiff["text"], "You never write «Dear». When you greet, it is «hey».");
  EXPECT_HAS(stiff["text"], "Shorten it: your messages run to about 6 words");
  EXPECT_HAS(stiff["text"], "«I hope this email finds you well»");
  EXPECT_LT(desk.check("Hey, u free Sat for dinner?")["score"], own["score"]);
  EXPECT_LT(desk.check(" ")["score"], 30);
}

TEST(StyleCheck, WorksAndAnswersInChinese) {
  Desk desk;
  desk.say("今天天气真不错");
  desk.learn(chinese_writer());
  const Json stiff = desk.check("尊敬的同事，请问您周五是否方便共进午餐？期待您的回复。");
  EXPECT_GT(desk.check("哈哈 周五一起吃饭呀")["score"], 50);
  EXPECT_LT(stiff["score"], 30);
  EXPECT_HAS(stiff["text"], "你从不写 «尊敬的»");
  EXPECT_HAS(desk.check(kStiffDraft)["text"], "不用这种语言");
  EXPECT_HAS(desk.style_file(), "Write in Chinese, in simplified characters");
}

TEST(StyleCheck, NeedsALearnedStyle) {
  Desk desk;
  desk.learn(Json::array());
  EXPECT_HAS(desk.refusal("kith_style", {{"action", "check"}, {"channel", "sms"}, {"text", "hi"}}),
             "no style has been learned");
}

}  // namespace
}  // namespace kith::test
