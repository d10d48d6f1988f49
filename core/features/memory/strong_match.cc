#include "core/features/memory/recall.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::memory {
namespace {

constexpr size_t kMostMatches = 2;
constexpr size_t kMessageBytesRead = 600;
constexpr size_t kMessageTermsRead = 16;
/// A term that occurs in more notes than this is too common to identify any of them.
constexpr int kCommonFrom = 40;
constexpr size_t kNotesWeighed = 6;
/// The share of terms that have to match, counted among the message's terms or the note's, whichever are fewer.
constexpr double kStrongShare = 0.6;

Strings telling_terms(std::string_view folded) {
  return distinct_terms(phrase("memory.question_words").replace(std::string(folded), " "));
}

}  // namespace

std::vector<IndexedNote> strong_matches(Index& index, std::string_view folded, Instant now) {
  const std::string_view message = folded.substr(0, kMessageBytesRead);
  const Strings asked = telling_terms(message);
  std::map<Position, double> evidence;
  for (size_t i = 0; i < std::min(asked.size(), kMessageTermsRead); ++i) {
    const auto postings = index.postings(asked[i], kCommonFrom);
    if (std::ssize(postings) == kCommonFrom) continue;
    for (const Posting& posting : postings)
      evidence[posting.position] += 1 + 1.0 / static_cast<double>(postings.size());
  }
  std::vector<std::pair<double, Position>> best;
  best.reserve(evidence.size());
  for (const auto& [position, weight] : evidence) best.emplace_back(weight, position);
  std::sort(best.rbegin(), best.rend());
  best.resize(std::min(best.size(), kNotesWeighed));

  // A single shared word may be chance, so it is enough only if it is all that a question about the user asks for.
  const size_t least = asked.size() == 1 && phrase("memory.asks_of_self").in(message) ? 1 : 2;
  std::vector<IndexedNote> matches;
  for (const auto& each : best) {
    auto note = index.note_at(each.second);
    if (!note || note->status == Status::historical || (note->valid_until && *note->valid_until <= now)) continue;
    const auto listed = split(note->terms, ' ');
    const auto shared = static_cast<size_t>(
        std::count_if(asked.begin(), asked.end(), [&](const std::string& term) { return has(listed, term); }));
    if (shared < least) continue;
    const size_t fewer = std::min(asked.size(), telling_terms(fold(note->text)).size());
    const bool repeat =
        std::any_of(matches.begin(), matches.end(), [&](const IndexedNote& other) { return other.text == note->text; });
    if (static_cast<double>(shared) >= kStrongShare * static_cast<double>(fewer) && !repeat)
      matches.push_back(std::move(*note));
    if (matches.size() == kMostMatches) break;
  }
  return matches;
}

}  // namespace kith::memory
