#include "core/features/memory/recall.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::memory {
namespace {

constexpr size_t kMostMatches = 2;
constexpr size_t kMessageBytesRead = 600;
constexpr size_t kMessageTermsRead = 16;
/// A term in more notes than this singles none of them out.
constexpr int kCommonFrom = 40;
constexpr size_t kNotesWeighed = 6;
/// Of the message's terms or of the note's, whichever are fewer.
constexpr double kStrongShare = 0.6;

Strings telling_terms(std::string_view folded) {
  return distinct_terms(phrase("memory.question_words").replace(std::string(folded), " "));
}

}  // namespace

std::vector<Card> strong_matches(Index& index, std::string_view folded, Instant now) {
  const std::string_view message = folded.substr(0, kMessageBytesRead);
  const Strings asked = telling_terms(message);
  std::map<Place, double> evidence;
  for (size_t i = 0; i < std::min(asked.size(), kMessageTermsRead); ++i) {
    const auto postings = index.postings(asked[i], kCommonFrom);
    if (std::ssize(postings) == kCommonFrom) continue;
    for (const Posting& posting : postings) evidence[posting.place] += 1 + 1.0 / static_cast<double>(postings.size());
  }
  std::vector<std::pair<double, Place>> best;
  best.reserve(evidence.size());
  for (const auto& [place, weight] : evidence) best.emplace_back(weight, place);
  std::sort(best.rbegin(), best.rend());
  best.resize(std::min(best.size(), kNotesWeighed));

  // One shared word is chance, unless it is all that a question about the user asks.
  const size_t least = asked.size() == 1 && phrase("memory.asks_of_self").in(message) ? 1 : 2;
  std::vector<Card> matches;
  for (const auto& each : best) {
    auto card = index.card(each.second);
    if (!card || card->status == Status::historical || (card->valid_until && *card->valid_until <= now)) continue;
    const auto listed = split(card->terms, ' ');
    const auto shared = static_cast<size_t>(
        std::count_if(asked.begin(), asked.end(), [&](const std::string& term) { return has(listed, term); }));
    if (shared < least) continue;
    const size_t fewer = std::min(asked.size(), telling_terms(fold(card->text)).size());
    const bool repeat =
        std::any_of(matches.begin(), matches.end(), [&](const Card& other) { return other.text == card->text; });
    if (static_cast<double>(shared) >= kStrongShare * static_cast<double>(fewer) && !repeat)
      matches.push_back(std::move(*card));
    if (matches.size() == kMostMatches) break;
  }
  return matches;
}

}  // namespace kith::memory
