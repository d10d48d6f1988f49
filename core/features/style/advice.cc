#include "core/features/style/advice.h"

#include "core/language/phrases.h"
#include "core/language/wording.h"

namespace kith::style {
namespace {

constexpr size_t kMostAdvice = 8;
/// A length is remarked on when it is outside the user's range, and off their usual by this factor.
constexpr double kNotableFactor = 1.7;

void advise_on_length(const Measures& user, const Measures& draft, Language language, Strings& advice) {
  const auto remark = [&](const char* entry, double usual, double drafted) {
    advice.push_back(
        say(language, entry,
            {{"usual", std::to_string(user.in_units(usual))},
             {"draft", std::to_string(user.in_units(drafted))},
             {"times", decimal(drafted / usual, 1)},
             {"unit", say(language, user.mostly_chinese() ? "style.unit.characters" : "style.unit.words")}}));
  };
  const auto usual = static_cast<double>(user.typical_length);
  const auto drafted = static_cast<double>(draft.words);
  if (draft.words > user.long_length && drafted >= usual * kNotableFactor)
    remark("style.advice.shorter", usual, drafted);
  if (draft.words < user.short_length && drafted * kNotableFactor <= usual)
    remark("style.advice.longer", usual, drafted);
  if (draft.sentence_length >= user.sentence_length * kNotableFactor && draft.words > user.typical_length)
    remark("style.advice.sentences", user.sentence_length, draft.sentence_length);
}

/// Remarks on a greeting or sign-off that the user never writes. Returns it, folded.
std::string advise_on_formula(const Tally& own, const Tally& drafted, const std::string& habit, Language language,
                              Strings& advice) {
  if (drafted.empty()) return {};
  const std::string& word = drafted.begin()->first;
  if (std::any_of(own.begin(), own.end(), [&](const auto& entry) { return fold(entry.first) == fold(word); }))
    return {};
  advice.push_back(say(language, own.empty() ? "style.advice.never" : "style.advice.other_" + habit,
                       {{"words", quote(word, 40)}, {"own", quote_all(commonest(own, 2))}}));
  return fold(word);
}

}  // namespace

Strings advise(const Measures& user, const std::string& draft, Language language) {
  const Measures drafted = measure({draft});
  if (drafted.words > 0 && (drafted.chinese > 0 ? user.chinese == 0 : user.chinese == user.messages))
    return {say(language, "style.advice.language")};
  Strings advice;
  const Strings remarked{advise_on_formula(user.greetings, drafted.greetings, "greeting", language, advice),
                         advise_on_formula(user.signoffs, drafted.signoffs, "signoff", language, advice)};
  advise_on_length(user, drafted, language, advice);
  const Text text(draft);
  Strings foreign;
  for (const auto& match : phrase("style.stock").find_all(text.folded())) {
    const std::string folded(match.span.of(text.folded()));
    if (!user.stock.contains(folded) && !has(remarked, folded)) foreign.emplace_back(trim(text.source(match.span)));
  }
  if (!foreign.empty()) advice.push_back(say(language, "style.advice.never", {{"words", quote_all(foreign)}}));
  for (const auto& habit : all_habits()) {
    const double share = user.share(habit);
    const bool present = drafted.habits.contains(habit);
    const bool covered = (habit == "greeting" && !remarked[0].empty()) || (habit == "signoff" && !remarked[1].empty());
    if (covered || (present ? share >= kRareHabit : share < kRegularHabit)) continue;
    const char* entry = !present ? "style.advice.add" : share == 0 ? "style.advice.drop" : "style.advice.rare";
    advice.push_back(
        say(language, entry, {{"habit", say(language, "style.habit." + habit)}, {"share", percent(share)}}));
  }
  advice.resize(std::min(advice.size(), kMostAdvice));
  return advice;
}

}  // namespace kith::style
