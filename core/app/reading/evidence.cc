#include "core/app/reading/evidence.h"

#include "core/language/own_words.h"

namespace kith::reading {
namespace {

/// A message this soon after one that was handed over may complete it, as "at five" answers "when?".
constexpr Minutes kRequestContinuesFor{30};
/// Fewer words than this prove nothing, unless they are all or most of the message.
constexpr size_t kShortestQuote = 2;
constexpr size_t kShortMessage = 4;
/// People tell one piece of news over several short messages.
constexpr int64_t kNearbyTurns = 3;

/// Whether the words stand together in the message, and begin with one of the user's own. They may go on into
/// quoted text, as in `remind me to tell him "the boiler is fixed"`.
bool holds_own_quote(const std::string& folded, const std::string& own, const std::vector<std::string_view>& wanted) {
  const auto words = tokens(folded);
  if (wanted.size() < kShortestQuote && words.size() > kShortMessage) return false;
  for (auto at = words.begin(); (at = std::search(at, words.end(), wanted.begin(), wanted.end())) != words.end();
       ++at) {
    const auto is_own = [&](std::string_view word) { return own[word.data() - folded.data()] != ' '; };
    const auto own_count = static_cast<size_t>(std::count_if(at, at + std::ssize(wanted), is_own));
    if (is_own(*at) && own_count * 3 >= wanted.size()) return true;
  }
  return false;
}

std::string words_near(const std::vector<Turn>& turns, const Turn& middle) {
  Strings words;
  for (const Turn& turn : turns) {
    if (std::abs(turn.number - middle.number) <= kNearbyTurns && !turn.possible_risk)
      words.push_back(own_words(fold(turn.text)));
  }
  return join(words, "\n");
}

}  // namespace

std::optional<ChangeSource> find_quote(const std::vector<Turn>& turns, const std::string& quote) {
  const std::string folded_quote = fold(quote);
  const auto wanted = tokens(folded_quote);
  if (wanted.empty()) return std::nullopt;
  for (auto turn = turns.rbegin(); turn != turns.rend() && !turn->is_read; ++turn) {
    const std::string folded = fold(turn->text);
    std::string own = own_words(folded);
    if (!holds_own_quote(folded, own, wanted)) continue;
    const auto before = std::next(turn);
    const bool continues =
        before != turns.rend() && before->handed_over && turn->at <= before->at + kRequestContinuesFor;
    return ChangeSource{
        Reader::reading,         quote, std::move(own), turn->number, turn->at, turn->handed_over || continues,
        words_near(turns, *turn)};
  }
  return std::nullopt;
}

}  // namespace kith::reading
