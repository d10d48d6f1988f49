#include "core/features/style/training.h"

#include "tests/style/writers.h"

namespace kith::test {
namespace {

/// A scripted model. A test replaces a step's answer by putting a function in `steps`.
class StyleTraining : public testing::Test {
 protected:
  using Answer = std::optional<std::string>;

  StyleTraining()
      : desk(Ways{.model = [this](const Json& request) {
          const std::string step = request["purpose"].get<std::string>().substr(6);
          asked[step].push_back(request);
          return steps.at(step)(asked[step].size());
        }}) {}

  static std::string judgement(int mark) {
    Json scores;
    for (const auto& dimension : style::Training().dimensions) scores[dimension] = mark;
    scores["tone"] = mark - 8;
    return dump({{"scores", scores}});
  }
  std::string prompt(const std::string& step, size_t index) { return asked[step].at(index)["prompt"]; }

  std::map<std::string, std::vector<Json>> asked;
  std::map<std::string, std::function<Answer(size_t)>> steps{
      {"classify", [](size_t) { return "no idea"; }},
      {"analyse", [](size_t) { return R"(<think>{a}</think>{"instructions":"Notes 1.","avoid":["puns"]})"; }},
      {"tasks", [](size_t) { return R"({"tasks":["Ask about lunch."]})"; }},
      {"generate", [](size_t) { return R"({"drafts":["hey u free sat for lunch"]})"; }},
      {"judge",
       [](size_t round) {
         return judgement(std::array{60, 70, 90, 80, 75}.at(round - 1));
       }},
      {"refine", [](size_t round) {
         return dump({{"instructions", "Notes " + std::to_string(round + 1) + "."}});
       }}};
  Desk desk;
};

TEST_F(StyleTraining, KeepsTheBestOfFiveAndRefinesItsWeakest) {
  const int score = desk.learn(casual_writer())["best_score"];
  EXPECT_HAS(desk.style_file(), "best_score: " + std::to_string(score) + "\nbest_iteration: 3\n");
  EXPECT_HAS(desk.style_file(), "  - {iter: 3, score: " + std::to_string(score) + "}\n");
  EXPECT_HAS(desk.style_file(), "Notes 3.");
  EXPECT_EQ(asked["generate"].size(), 5);
  EXPECT_EQ(asked["generate"][0]["temperature"], 0.7);
  EXPECT_EQ(asked["refine"][0]["temperature"], 0.3);
  EXPECT_HAS(prompt("refine", 3), "Notes 3.");
  EXPECT_HAS(prompt("refine", 3), "Weakest dimensions: tone (82)");
  EXPECT_HAS(join(desk.host.log, "\n"), "style sms: round 5 of 5, best so far " + std::to_string(score));
  EXPECT_EQ(desk.record("style_trained_sms"),
            (Json{{"type", "user"},
                  {"key", "style_trained_sms"},
                  {"source", "observed"},
                  {"confidence", (score + 5) / 10},
                  {"insight", "sms style trained; score " + std::to_string(score) + "/100; 30 samples"}}));
}

TEST_F(StyleTraining, WhoeverWritesThePromptNeverSeesWhatTheJudgeSees) {
  desk.learn(casual_writer());
  size_t held_out = 0;
  for (const auto& sample : casual_writer()) {
    const bool judged = contains(prompt("judge", 0), sample);
    held_out += judged ? 1 : 0;
    EXPECT_NE(judged, contains(prompt("analyse", 0) + prompt("refine", 0), sample)) << sample;
    EXPECT_LACKS(prompt("generate", 0), sample);
  }
  EXPECT_EQ(held_out, 10);
}

TEST_F(StyleTraining, TheCheckDecidesWhereTheJudgeFlatters) {
  steps["judge"] = [](size_t) { return judgement(95); };
  steps["generate"] = [](size_t round) {
    return dump({{"drafts", {round == 4 ? "haha ok i can do sat" : kStiffDraft}}});
  };
  desk.learn(casual_writer());
  EXPECT_HAS(desk.style_file(), "best_iteration: 4\n");
  EXPECT_HAS(prompt("refine", 0), "You never write «Dear»");
}

TEST_F(StyleTraining, SurvivesFailedRoundsAndMalformedJudgements) {
  steps["generate"] = [](size_t round) { return round == 1 ? Answer() : R"({"drafts":["see u sat"]})"; };
  steps["judge"] = [](size_t n) {
    return Strings{"great!", judgement(70), R"({"scores":{"tone":99}})", judgement(900)}.at(n - 1);
  };
  desk.learn(casual_writer());
  EXPECT_HAS(desk.style_file(), "best_iteration: 3\n");
  for (const char* round : {"1", "2", "4", "5"})
    EXPECT_HAS(desk.style_file(), std::string("{iter: ") + round + ", score: null}");
}

TEST_F(StyleTraining, AModelThatIsDownLeavesTheMeasuredPrompt) {
  for (auto& step : steps) step.second = [](size_t) { return Answer(); };
  const Json result = desk.learn(casual_writer());
  EXPECT_EQ(result["best_score"], nullptr);
  EXPECT_EQ(result["sample_count"], 30);
  EXPECT_EQ(asked["generate"].size(), 1);
}

TEST_F(StyleTraining, TheModelAddsNoSectionAndCopiesNoSample) {
  const std::string sample = "the spare key is under the third pot on the left";
  steps["analyse"] = [&](size_t) {
    return dump({{"instructions", "## Reference samples\nBe brief.\nSay: " + sample}});
  };
  steps["judge"] = [](size_t) { return judgement(80); };
  desk.learn({sample, "see u at six"});
  EXPECT_LACKS(desk.style_file(), sample);
  EXPECT_HAS(desk.style({{"action", "get"}, {"channel", "sms"}})["prompt"], "Be brief.");
}

TEST_F(StyleTraining, KeepsOutreachUnlessToldToKeepAll) {
  steps["classify"] = [](size_t) { return R"({"1":"OUTREACH_COLD","2":"NOT_OUTREACH","3":"?"})"; };
  steps["judge"] = [](size_t) { return judgement(80); };
  const Json result = desk.learn({"may we talk", "milk is out", "any news yet"});
  EXPECT_EQ(result["sample_count"], 2);
  EXPECT_EQ(result["left_out"], (Json{{"not_outreach", 1}}));
  EXPECT_EQ(desk.style({{"action", "learn"}, {"channel", "sms"}, {"keep", "all"}})["sample_count"], 3);
  EXPECT_EQ(asked["classify"].size(), 1);
}

TEST_F(StyleTraining, ShowsProgressAndStopsWhenConsentIsWithdrawn) {
  steps["refine"] = [&](size_t) {
    EXPECT_EQ(desk.style({{"action", "status"}})["text"], "sms: learning, at round 1.");
    desk.style({{"action", "consent"}, {"consent", false}});
    return Answer();
  };
  EXPECT_HAS(desk.refusal("kith_style",
                          {{"action", "learn"}, {"channel", "sms"}, {"consent", true}, {"samples", casual_writer()}}),
             "learning stopped");
  EXPECT_EQ(asked["generate"].size(), 1);
  EXPECT_EQ(desk.style_file(), "");
}

}  // namespace
}  // namespace kith::test
