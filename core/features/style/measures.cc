#include "core/features/style/measures.h"

#include <cmath>
#include <set>
#include <unordered_map>

#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/features/style/background.h"
#include "core/language/phrases.h"
#include "core/language/wording.h"

namespace kith::style {
namespace {

constexpr size_t kFavourites = 12;
constexpr size_t kLongestPhrase = 4;
constexpr size_t kFewestUses = 3;
constexpr double kLeastFavouriteShare = 0.02;
constexpr double kLeastFavouriteLift = 5;
/// This many samples are enough to find a phrase that occurs in one message of fifty.
constexpr size_t kSamplesForPhrases = 2000;

using PhraseCounts = std::unordered_map<std::string, size_t>;

bool is_written_in_han(Language language) { return language == Language::zh_cn || language == Language::zh_tw; }

char32_t first_point(std::string_view token) {
  size_t at = 0;
  return next_code_point(token, at);
}

void count_phrases(const Strings& samples, PhraseCounts& counts) {
  for (const auto& sample : samples) {
    const Text text(prose_of(sample));
    const std::string_view folded = text.folded();
    const auto words = tokens(folded, true);
    std::set<std::string> found;
    for (size_t first = 0; first < words.size(); ++first) {
      for (size_t last = first; last < std::min(words.size(), first + kLongestPhrase); ++last) {
        const char32_t point = first_point(words[last]);
        if (!is_letter_or_digit(point) || point <= '9') break;
        // In Chinese a space ends a clause.
        if (last > first && is_han(point) && words[last - 1].end() != words[last].begin()) break;
        if (last == first && is_han(point)) continue;
        found.emplace(words[first].data(), words[last].data() + words[last].size());
      }
    }
    for (const auto& each : found) ++counts[each];
  }
}

/// Folding drops apostrophes and simplifies characters, so a phrase is shown as the user first wrote it.
std::string as_written(const std::string& folded, const Strings& samples) {
  for (const auto& sample : samples) {
    const Text text(prose_of(sample));
    for (const auto token : tokens(text.folded())) {
      const auto at = static_cast<size_t>(token.data() - text.folded().data());
      if (token == tokens(folded).front() && text.folded().compare(at, folded.size(), folded) == 0)
        return std::string(trim(text.source({at, at + folded.size()})));
    }
  }
  return folded;
}

void count_formula(const Text& text, const std::string& habit, Tally& forms, Tally& habits) {
  const auto match = phrase("style." + habit).find(text.folded());
  if (!match) return;
  ++habits[habit];
  ++forms[std::string(trim(text.source(match->where("word"))))];
}

void count_habits(const Text& text, Measures& measures) {
  for (const auto& habit : values_in("style.habit", text.original())) ++measures.habits[habit];
  for (const auto& habit : values_in("style.manner", text.folded())) ++measures.habits[habit];
  count_formula(text, "greeting", measures.greetings, measures.habits);
  count_formula(text, "signoff", measures.signoffs, measures.habits);
  std::set<std::string_view> emoji;
  for (const auto& match : phrase("style.emoji").find_all(text.original()))
    emoji.insert(match.span.of(text.original()));
  for (const auto each : emoji) ++measures.emoji[std::string(each)];
  if (!phrase("style.stock").in(text.folded())) return;
  const auto& stock = rules("style.stock");
  for (size_t i = 0; i < stock.size(); ++i) {
    if (stock[i].in(text.folded())) ++measures.stock[phrase_lines("style.stock")[i]];
  }
}

}  // namespace

double Measures::share(const std::string& habit) const {
  const auto found = habits.find(habit);
  return found == habits.end() ? 0 : static_cast<double>(found->second) / static_cast<double>(messages);
}

size_t Measures::in_units(double count) const {
  return static_cast<size_t>(std::lround(mostly_chinese() ? count * 2 : count));
}

bool is_chinese(std::string_view text) { return is_written_in_han(detect_language(text, Language::en)); }

Measures measure(const Strings& samples) {
  Measures measures{.messages = samples.size()};
  if (samples.empty()) return measures;
  std::vector<size_t> lengths;
  size_t sentence_count = 0;
  for (const auto& sample : samples) {
    const Text text(prose_of(sample));
    const Language language = detect_language(text.original(), Language::en);
    measures.chinese += is_written_in_han(language) ? 1 : 0;
    measures.traditional += language == Language::zh_tw ? 1 : 0;
    lengths.push_back(count_words(text.folded()));
    measures.words += lengths.back();
    for (const Span sentence : sentences(text.folded()))
      sentence_count += count_words(sentence.of(text.folded())) > 0 ? 1 : 0;
    count_habits(text, measures);
  }
  std::sort(lengths.begin(), lengths.end());
  measures.short_length = lengths[lengths.size() / 10];
  measures.typical_length = lengths[lengths.size() / 2];
  measures.long_length = lengths[lengths.size() * 9 / 10];
  measures.sentence_length =
      static_cast<double>(measures.words) / static_cast<double>(std::max<size_t>(sentence_count, 1));
  return measures;
}

Strings favourite_phrases(const Strings& all_samples) {
  static const PhraseCounts& usual = keep([] {
    PhraseCounts counts;
    for (const bool chinese : {false, true}) count_phrases(background(chinese), counts);
    return counts;
  }());
  const Strings samples = spread(all_samples, kSamplesForPhrases);
  PhraseCounts own;
  count_phrases(samples, own);
  std::vector<std::pair<double, std::string>> ranked;
  for (const auto& [words, count] : own) {
    const double share = static_cast<double>(count) / static_cast<double>(samples.size());
    if (count < kFewestUses || share < kLeastFavouriteShare) continue;
    const auto found = usual.find(words);
    // Two uses are discounted as chance. Otherwise, with few samples, any common word would look like a favourite.
    const double lift = static_cast<double>(count - 2) / static_cast<double>(samples.size()) *
                        static_cast<double>(background(is_chinese(words)).size()) /
                        static_cast<double>(1 + (found == usual.end() ? 0 : found->second));
    // Of a phrase and its parts, which tie when they only occur together, the whole comes first.
    if (lift >= kLeastFavouriteLift)
      ranked.emplace_back(share * std::log(lift) + 1e-9 * static_cast<double>(words.size()), words);
  }
  std::sort(ranked.rbegin(), ranked.rend());
  Strings chosen;
  for (const auto& entry : ranked) {
    const auto parts = tokens(entry.second);
    const auto overlaps = [&](const std::string& other) {
      const auto others = tokens(other);
      return std::find_first_of(parts.begin(), parts.end(), others.begin(), others.end()) != parts.end();
    };
    if (chosen.size() < kFavourites && std::none_of(chosen.begin(), chosen.end(), overlaps))
      chosen.push_back(entry.second);
  }
  for (auto& each : chosen) each = as_written(each, samples);
  return chosen;
}

const Strings& all_habits() {
  static const Strings& habits = keep([] {
    Strings found{"greeting", "signoff"};
    for (const char* section : {"style.habit", "style.manner"}) {
      for (const auto& line : phrase_lines(section)) {
        if (const auto habit = split(line, ' ').front(); !has(found, habit)) found.emplace_back(habit);
      }
    }
    return found;
  }());
  return habits;
}

Strings commonest(const Tally& tally, size_t count) {
  Strings keys;
  for (const auto& entry : tally) keys.push_back(entry.first);
  std::stable_sort(keys.begin(), keys.end(), [&](const auto& a, const auto& b) { return tally.at(a) > tally.at(b); });
  keys.resize(std::min(keys.size(), count));
  return keys;
}

std::string percent(double share) { return decimal(share * 100, 0) + "%"; }

std::string quote_all(const Strings& phrases) {
  Strings quoted;
  for (const auto& each : phrases) quoted.push_back(quote(each, 40));
  return join(quoted, ", ");
}

}  // namespace kith::style
