#pragma once

#include <map>
#include <string>

#include "core/base/json.h"
#include "core/features/style/samples.h"
#include "core/language/text.h"

// The figures that ground a style's prompt and the advice on a draft.
namespace kith::style {

/// In how many messages each thing occurs.
using Tally = std::map<std::string, size_t>;

struct Measures {
  size_t messages = 0;
  size_t words = 0;
  /// Messages mostly in Chinese, and those of them in traditional characters.
  size_t chinese = 0;
  size_t traditional = 0;
  /// In words: the median, and the range of the middle eight tenths.
  size_t typical_length = 0, short_length = 0, long_length = 0;
  double sentence_length = 0;
  /// By the names of the `style.habit` and `style.manner` phrases.
  Tally habits;
  /// As the user writes them.
  Tally greetings, signoffs, emoji;
  /// By the lines of `style.stock`.
  Tally stock;
  Strings favourites;

  bool mostly_chinese() const { return chinese * 2 > messages; }
  double share(const std::string& habit) const;
  /// A number of words in the user's own unit, which for Chinese is characters.
  size_t in_units(double words) const;
};
KITH_JSON(Measures, messages, words, chinese, traditional, typical_length, short_length, long_length, sentence_length,
          habits, greetings, signoffs, emoji, stock, favourites)

/// A habit counts as the user's if it occurs in `kRareHabit` of their messages, and as regular from `kRegularHabit` on.
inline constexpr double kRareHabit = 0.06;
inline constexpr double kRegularHabit = 0.7;

/// Fills in every member except `favourites`, which takes longer to find.
Measures measure(const Strings& samples);
/// Words and phrases that recur in the samples, and far more often than in the background.
Strings favourite_phrases(const Strings& samples);

/// Every habit that is measured.
const Strings& all_habits();
bool is_chinese(std::string_view text);
/// The most frequent first.
Strings commonest(const Tally& tally, size_t count);
std::string percent(double share);
/// Quoted, with commas between.
std::string quote_all(const Strings& phrases);

}  // namespace kith::style
