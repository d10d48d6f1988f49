#include "core/features/style/prompt.h"

#include "core/base/resources.h"
#include "core/features/style/background.h"
#include "core/language/phrases.h"
#include "core/language/wording.h"

namespace kith::style {
namespace {

constexpr size_t kFormsNamed = 4;
constexpr size_t kAbsentPhrasesNamed = 16;
/// A habit is worth a warning only if writers of the same language have it at all.
constexpr double kLeastBackgroundShare = 0.004;
constexpr double kMarkedRegister = 0.15;

std::string prompt_line(const std::string& entry, Blanks blanks = {}) {
  return say(Language::en, "prompt.style." + entry, blanks);
}

const Measures& background_measures(bool chinese) {
  static const auto& both = keep(std::array{measure(background(false)), measure(background(true))});
  return both.at(chinese ? 1 : 0);
}

std::string language_line(const Measures& user) {
  const double share = static_cast<double>(user.chinese) / static_cast<double>(user.messages);
  const std::string script = user.traditional * 2 > user.chinese ? "traditional" : "simplified";
  const char* entry = share < kRareHabit       ? "language.other"
                      : share > 1 - kRareHabit ? "language.chinese"
                                               : "language.both";
  return prompt_line(entry, {{"share", percent(share)}, {"script", script}});
}

std::string length_line(const Measures& user) {
  const auto units = [&](auto words) { return std::to_string(user.in_units(static_cast<double>(words))); };
  return prompt_line("length", {{"typical", units(user.typical_length)},
                                {"short", units(user.short_length)},
                                {"long", units(user.long_length)},
                                {"sentence", units(user.sentence_length)},
                                {"unit", user.mostly_chinese() ? "characters" : "words"}});
}

std::string register_line(const Measures& user) {
  const double lean = user.share("formal") - user.share("casual");
  const char* entry = lean > kMarkedRegister    ? "register.formal"
                      : lean < -kMarkedRegister ? "register.casual"
                                                : "register.plain";
  return prompt_line(entry, {{"formal", percent(user.share("formal"))}, {"casual", percent(user.share("casual"))}});
}

Strings absent_phrases(const Measures& user) {
  Strings absent;
  for (const auto& line : phrase_lines("style.stock")) {
    if (is_chinese(line) == user.mostly_chinese() && !user.stock.contains(line)) absent.push_back(line);
  }
  absent.resize(std::min(absent.size(), kAbsentPhrasesNamed));
  return absent;
}

}  // namespace

std::string Prompt::markdown() const {
  std::string text = "## Instructions\n\n" + instructions + "\n\n## Avoid\n\n";
  for (const auto& each : avoid) text += "- " + each + "\n";
  return text;
}

Prompt Prompt::followed_by(const Prompt& more) const {
  Prompt both = *this;
  if (!more.instructions.empty()) both.instructions += "\n\n" + more.instructions;
  both.avoid.insert(both.avoid.end(), more.avoid.begin(), more.avoid.end());
  return both;
}

Prompt measured_prompt(const Measures& user) {
  const std::string count = std::to_string(user.messages);
  Prompt prompt;
  Strings habits{prompt_line("habits")};
  for (const auto& habit : all_habits()) {
    const double share = user.share(habit);
    const std::string what = say(Language::en, "style.habit." + habit);
    const auto line = [&](const char* entry) {
      return prompt_line(entry, {{"habit", what}, {"share", percent(share)}, {"n", count}});
    };
    if (share >= kRareHabit) {
      habits.push_back("- " + line(share >= kRegularHabit ? "habit.regular" : "habit.sometimes"));
    } else if (background_measures(user.mostly_chinese()).share(habit) >= kLeastBackgroundShare) {
      prompt.avoid.push_back(line(share == 0 ? "habit.never" : "habit.rare"));
    }
  }
  Strings paragraphs{prompt_line("opening", {{"n", count}}), language_line(user), length_line(user),
                     register_line(user), join(habits, "\n")};
  for (const auto& [entry, forms] : {std::pair{"greetings", commonest(user.greetings, kFormsNamed)},
                                     {"signoffs", commonest(user.signoffs, kFormsNamed)},
                                     {"emoji", commonest(user.emoji, kFormsNamed)},
                                     {"favourites", user.favourites}}) {
    if (!forms.empty()) paragraphs.push_back(prompt_line(entry, {{"words", quote_all(forms)}}));
  }
  paragraphs.push_back(prompt_line("closing"));
  prompt.instructions = join(paragraphs, "\n\n");
  if (const Strings absent = absent_phrases(user); !absent.empty())
    prompt.avoid.push_back(prompt_line("absent", {{"words", quote_all(absent)}}));
  return prompt;
}

Prompt neutral_prompt() { return {prompt_line("neutral"), wording_lines(Language::en, "prompt.style.neutral_avoid")}; }

}  // namespace kith::style
