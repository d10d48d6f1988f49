#include "core/features/style/training.h"

#include <cmath>

#include "core/base/utf8.h"
#include "core/features/style/advice.h"
#include "core/features/style/fingerprint.h"
#include "core/features/style/readers.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/wording.h"

namespace kith::style {
namespace {

constexpr double kGenerateTemperature = 0.7;
constexpr double kRefineTemperature = 0.3;
constexpr double kJudgeTemperature = 0;
/// The model's share of a round's score. The rest is the fingerprint's.
constexpr double kJudgeWeight = 0.6;
constexpr size_t kHeldOutOneIn = 3;
constexpr size_t kExamplesShown = 30;
constexpr size_t kReferencesShown = 12;
constexpr size_t kDraftsARound = 4;
constexpr size_t kWeakestRefined = 3;
constexpr size_t kMostOwnDimensions = 4;
constexpr size_t kMostAvoided = 10;
/// With the measured part, these keep a prompt within 2,000 words.
constexpr size_t kMostNoteWords = 1000;
constexpr size_t kLongestAvoided = 160;
/// A sample at least this long must not be copied into the prompt. A shorter one is only a turn of phrase.
constexpr size_t kShortestVerbatim = 40;

struct Judgement {
  int score = 0;
  Strings drafts;
  /// The lowest first.
  std::vector<std::pair<double, std::string>> marks;
  std::string remarks;
};

/// Whoever writes or refines the prompt sees only the examples. Drafts are measured against the samples held out, so
/// a prompt gains nothing by repeating what it was shown.
class Trainer {
 public:
  Trainer(Model& model, const Strings& samples, const Measures& measures)
      : model_(model), measures_(measures), measured_(measured_prompt(measures)) {
    for (size_t i = 0; i < samples.size(); ++i) (i % kHeldOutOneIn == 1 ? held_out_ : examples_).push_back(samples[i]);
    if (held_out_.empty()) held_out_ = examples_;
    examples_ = spread(examples_, kExamplesShown);
    fingerprint_ = Fingerprint::of(held_out_);
  }

  Training run(int rounds, const Progress& progress) {
    training_.prompt = measured_;
    Prompt notes = analyse();
    const Strings tasks = write_tasks();
    Prompt best_notes;
    std::optional<Judgement> best;
    for (int round = 1; round <= rounds && !model_.is_down() && progress(round, training_.best_score); ++round) {
      const auto judged = judge(generate(notes, tasks));
      training_.scores.push_back(judged ? std::optional(judged->score) : std::nullopt);
      if (!judged) continue;
      if (!best || judged->score > best->score) {
        best = judged;
        best_notes = notes;
        training_.prompt = measured_.followed_by(notes);
        training_.best_score = judged->score;
        training_.best_round = round;
      }
      if (round < rounds) notes = refine(best_notes, *best);
    }
    return training_;
  }

 private:
  bool repeats_a_sample(std::string_view text) const {
    return std::any_of(examples_.begin(), examples_.end(), [&](const std::string& sample) {
      return sample.size() >= kShortestVerbatim && contains(text, sample);
    });
  }

  /// A model's text may add no section to the style file, and carry no sample into it.
  Prompt notes_in(const Json& answer) const {
    Strings lines;
    size_t words = 0;
    const std::string instructions = redact(text_at(answer, "instructions"));
    for (const auto line : lines_of(instructions)) {
      words += count_words(fold(line));
      if (words > kMostNoteWords) break;
      if (!repeats_a_sample(line)) lines.push_back(phrase("style.markdown_structure").replace(one_line(line), ""));
    }
    Prompt notes{std::string(trim(join(lines, "\n")))};
    for (const auto& each : strings_at(answer, "avoid", kMostAvoided)) {
      if (!repeats_a_sample(each)) notes.avoid.push_back(shorten(one_line(each), kLongestAvoided));
    }
    return notes;
  }

  Prompt analyse() {
    const Json answer = model_.ask("analyse",
                                   say(Language::en, "prompt.style.analyse.input",
                                       {{"measured", measured_.markdown()},
                                        {"dimensions", join(training_.dimensions, ", ")},
                                        {"examples", numbered(examples_)}}),
                                   kRefineTemperature);
    for (const auto& each : strings_at(answer, "dimensions", kMostOwnDimensions)) {
      if (phrase("style.dimension").is(each) && !has(training_.dimensions, each)) training_.dimensions.push_back(each);
    }
    return notes_in(answer);
  }

  /// Has the model describe the content of some held-out messages without their style, as tasks for drafting.
  Strings write_tasks() {
    const Json answer = model_.ask("tasks", numbered(spread(held_out_, kDraftsARound)), kRefineTemperature);
    const Strings tasks = strings_at(answer, "tasks", kDraftsARound);
    return tasks.empty() ? wording_lines(Language::en, "prompt.style.usual_tasks") : tasks;
  }

  Strings generate(const Prompt& notes, const Strings& tasks) {
    const std::string prompt = say(Language::en, "prompt.style.generate.input",
                                   {{"style", measured_.followed_by(notes).markdown()}, {"tasks", numbered(tasks)}});
    return strings_at(model_.ask("generate", prompt, kGenerateTemperature), "drafts", kDraftsARound);
  }

  std::optional<Judgement> judge(const Strings& drafts) {
    if (drafts.empty()) return std::nullopt;
    const Json answer = model_.ask("judge",
                                   say(Language::en, "prompt.style.judge.input",
                                       {{"dimensions", join(training_.dimensions, ", ")},
                                        {"references", numbered(spread(held_out_, kReferencesShown))},
                                        {"drafts", numbered(drafts)}}),
                                   kJudgeTemperature);
    Judgement judgement{.drafts = drafts, .remarks = text_at(answer, "remarks")};
    const Json scores = answer.value("scores", Json());
    double judged = 0;
    for (const auto& dimension : training_.dimensions) {
      // Rounds are comparable only if each is judged on everything.
      const auto mark = parse_number(text_at(scores, dimension.c_str()));
      if (!mark || *mark < 0 || *mark > 100) return std::nullopt;
      judgement.marks.emplace_back(*mark, dimension);
      judged += *mark / static_cast<double>(training_.dimensions.size());
    }
    std::sort(judgement.marks.begin(), judgement.marks.end());
    double checked = 0;
    for (const auto& draft : drafts) checked += fingerprint_.score(draft) / static_cast<double>(drafts.size());
    judgement.score = static_cast<int>(std::lround(std::lerp(checked, judged, kJudgeWeight)));
    return judgement;
  }

  Prompt refine(const Prompt& notes, const Judgement& judgement) {
    Strings weakest;
    for (size_t i = 0; i < kWeakestRefined; ++i)
      weakest.push_back(judgement.marks[i].second + " (" + decimal(judgement.marks[i].first, 0) + ")");
    Strings faults;
    for (const auto& draft : judgement.drafts) {
      for (auto& fault : advise(measures_, draft, Language::en)) {
        if (!has(faults, fault)) faults.push_back(std::move(fault));
      }
    }
    const Prompt refined = notes_in(model_.ask("refine",
                                               say(Language::en, "prompt.style.refine.input",
                                                   {{"measured", measured_.markdown()},
                                                    {"notes", notes.markdown()},
                                                    {"examples", numbered(examples_)},
                                                    {"drafts", numbered(judgement.drafts)},
                                                    {"weakest", join(weakest, ", ")},
                                                    {"remarks", quote(judgement.remarks, 1000)},
                                                    {"faults", join(faults, " ")}}),
                                               kRefineTemperature));
    return refined.instructions.empty() ? notes : refined;
  }

  Model& model_;
  const Measures& measures_;
  Prompt measured_;
  Strings examples_, held_out_;
  Fingerprint fingerprint_;
  Training training_;
};

}  // namespace

Training train(Model& model, const Strings& samples, const Measures& measures, int rounds, const Progress& progress) {
  return Trainer(model, samples, measures).run(rounds, progress);
}

}  // namespace kith::style
