#include "core/features/memory/query.h"

#include <set>

#include "core/base/resources.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/language/time_phrase.h"

namespace kith::memory {
namespace {

constexpr size_t kMostTerms = 48;
constexpr double kSingleHanWeight = 0.4;
/// With fewer lines, a word before a colon is a label, as in "Dentist: Dr Wong".
constexpr int kLinesOfASpeaker = 8;
/// People tell of a thing for some days after it.
constexpr Days kToldWithin{3};

const Strings& related_to(const std::string& term) {
  static const auto& table = keep([] {
    std::map<std::string, Strings> made{{"", {}}};
    for (const auto& line : phrase_lines("memory.related")) {
      // Words before a colon are a kind, and lead to its members. Without one, each word leads to all.
      const auto sides = split(line, ':');
      for (const auto& from : distinct_terms(fold(sides.front()))) {
        for (const auto& to : distinct_terms(fold(sides.back()))) {
          if (from != to && !has(made[from], to)) made[from].push_back(to);
        }
      }
    }
    return made;
  }());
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
  return Period{zone.instant(LocalDay(first)), zone.instant(end + kToldWithin)};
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

}  // namespace

Query read_query(Index& index, std::string_view text, Instant now, const Zone& zone) {
  std::string folded = fold(text);
  Query query{.asks_when = phrase("memory.asks_when").in(folded)};
  query.period = take_period(folded, now, zone);
  const std::string bare = phrase("memory.question_words").replace(folded, " ");
  Strings words = search_terms(terms(bare).empty() ? folded : bare);
  std::set<std::string> seen;
  std::erase_if(words, [&](const std::string& word) { return !seen.insert(word).second; });
  words.resize(std::min(words.size(), kMostTerms));
  const bool dialogue = index.holds_dialogue();
  for (const auto& word : words) {
    if (dialogue && std::ssize(index.postings(speaker_term(word), kLinesOfASpeaker)) == kLinesOfASpeaker) {
      query.speakers.push_back(word);
    } else {
      query.terms.push_back({word, is_single_han(word) ? kSingleHanWeight : 1, related_to(word)});
    }
  }
  if (query.terms.empty()) {
    for (const auto& speaker : query.speakers) query.terms.push_back({speaker});
  }
  return query;
}

}  // namespace kith::memory
