#include "core/features/memory/query.h"

#include <set>

#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/features/memory/cues.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/language/time_phrase.h"

namespace kith::memory {
namespace {

constexpr size_t kMostTerms = 48;
constexpr double kSingleHanWeight = 0.4;
/// A name counts as a speaker only with this many lines. With fewer, a word before a colon is a label, as in "Dentist:
/// Dr Wong".
constexpr int kLinesOfASpeaker = 8;
/// A note may be written this long after the day that it is about, since people tell of things some days later.
constexpr Days kToldWithin{3};
constexpr Days kToldLate{7};
/// A shorter word begins too many others that have nothing to do with it.
constexpr size_t kShortestWordStart = 5;
constexpr size_t kLongestWordStart = 12;
constexpr size_t kMostLongerWords = 4;

using WordTable = std::map<std::string, Strings>;

/// Words before a line's colon lead to those after it. Without a colon, each word leads to all the others.
WordTable read_word_table(std::string_view section) {
  WordTable table{{"", {}}};
  for (const auto& line : phrase_lines(section)) {
    const auto sides = split(line, ':');
    for (const auto& from : distinct_terms(fold(sides.front()))) {
      for (const auto& to : distinct_terms(fold(sides.back()))) {
        if (from != to && !has(table[from], to)) table[from].push_back(to);
      }
    }
  }
  return table;
}

const Strings& related_to(const std::string& term) {
  static const auto& table = keep(read_word_table("memory.related"));
  return table.at(table.contains(term) ? term : "");
}

std::optional<Period> dated_period(const TimePhrase& date, std::string_view folded, LocalDay today, const Zone& zone) {
  namespace chrono = std::chrono;
  const int month = date.month.value_or(0);
  // "The end of May" is too loose to mean one day, so it stands for the month.
  const int day = phrase("time.month_part").in(date.span.of(folded)) ? 0 : date.day.value_or(0);
  const chrono::year year =
      date.year ? chrono::year(*date.year) : Date(today).year() + chrono::years(date.years_ahead.value_or(0));
  Date first = year / std::max(month, 1) / std::max(day, 1);
  if (!date.year && first > Date(today)) first -= chrono::years(1);
  if (!first.ok()) return std::nullopt;
  const LocalDay end = day > 0 ? LocalDay(first) + Days(1) : LocalDay(first + chrono::months(month > 0 ? 1 : 12));
  return Period{zone.instant(LocalDay(first)), zone.instant(end + kToldWithin), kToldLate};
}

/// Finds the days that the text names, and takes words that only point at them out of it.
std::optional<Period> take_period(std::string& folded, Instant now, const Zone& zone) {
  const LocalDay today = zone.day(now);
  if (const auto dates = find_dates(folded); !dates.empty()) return dated_period(dates[0], folded, today, zone);
  const auto range = value_in("memory.days_ago", folded);
  if (!range) return std::nullopt;
  folded = phrase("memory.days_ago").replace(folded, " ");
  const auto ends = split(*range, '-');
  const auto day = [&](std::string_view ago) { return today - Days(std::stoi(std::string(ago))); };
  return Period{zone.instant(day(ends.front())), zone.instant(day(ends.back()) + Days(1))};
}

/// Many pairs of Chinese characters straddle two words, so only the single characters show what a note has to hold.
bool is_han_pair(std::string_view term) {
  size_t at = 0;
  return is_han(next_code_point(term, at)) && at < term.size();
}

bool is_speaker(Index& index, const std::string& word) {
  return std::ssize(index.postings(speaker_term(word), kLinesOfASpeaker)) == kLinesOfASpeaker;
}

/// Words that begin with this one, or with which it begins. The stemmer leaves "mentor" and "mentorship" apart.
void add_word_family(Index& index, const std::string& word, Strings& related) {
  const auto is_letter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  if (word.size() < kShortestWordStart || !std::all_of(word.begin(), word.end(), is_letter)) return;
  Strings family = index.terms_that_continue(word, kMostLongerWords);
  for (size_t length = kShortestWordStart; length < std::min(word.size(), kLongestWordStart); ++length)
    family.push_back(word.substr(0, length));
  related.insert(related.end(), family.begin(), family.end());
}

Query::Term term_for(Index& index, const std::string& word, const Strings& required) {
  Query::Term term{word, is_single_han(word) ? kSingleHanWeight : 1, related_to(word),
                   !is_han_pair(word) && has(required, word)};
  for (const auto& related : related_to(word)) term.related.push_back(occasion_cue(related));
  term.related.insert(term.related.end(), {occasion_cue(word), person_cue(word)});
  for (const auto& alias : index.aliases_of(value_of("recall.relation", word).value_or(word)))
    term.related.insert(term.related.end(), {alias, person_cue(alias)});
  add_word_family(index, word, term.related);
  return term;
}

}  // namespace

const Strings& kinds_of(const std::string& term) {
  static const auto& table = keep(read_word_table("recall.kinds"));
  return table.at(table.contains(term) ? term : "");
}

std::string without_speakers(Index& index, std::string_view text) {
  if (!index.holds_dialogue()) return std::string(text);
  Strings kept;
  for (const auto word : split(text, ' ')) {
    const Strings parts = terms(fold(word));
    if (parts.size() != 1 || !is_speaker(index, parts[0])) kept.emplace_back(word);
  }
  const std::string rest = join(kept, " ");
  return terms(fold(rest)).empty() ? std::string(text) : rest;
}

Query read_query(Index& index, std::string_view text, Instant now, const Zone& zone) {
  std::string folded = fold(text);
  Query query{.asks_when = phrase("memory.asks_when").in(folded)};
  query.period = take_period(folded, now, zone);
  const std::string bare = phrase("memory.question_words").replace(folded, " ");
  Strings words = search_terms(terms(bare).empty() ? folded : bare);
  std::set<std::string> seen;
  std::erase_if(words, [&](const std::string& word) { return !seen.insert(word).second; });
  words.resize(std::min(words.size(), kMostTerms));
  const std::string matter =
      phrase("memory.question_words").replace(phrase("recall.answer_kind").replace(folded, " "), " ");
  const Strings required = terms(matter).empty() ? words : search_terms(matter);
  const bool dialogue = index.holds_dialogue();
  for (const auto& word : words) {
    if (dialogue && is_speaker(index, word)) {
      query.speakers.push_back(word);
    } else {
      query.terms.push_back(term_for(index, word, required));
    }
  }
  if (query.terms.empty()) {
    for (const auto& speaker : query.speakers) query.terms.push_back({speaker});
  }
  return query;
}

}  // namespace kith::memory
