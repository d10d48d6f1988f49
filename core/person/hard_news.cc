#include "core/person/hard_news.h"

#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/language/time_resolve.h"
#include "core/person/spoken_clauses.h"

namespace kith {
namespace {

/// People tell such news in a few lines. A longer text is left to the reading.
constexpr size_t kLongestHardNews = 900;

bool is_question(std::string_view text, Span clause) { return text.substr(clause.end).starts_with('?'); }

/// Words such as "she's gone" count only if the rest of the message bears them out.
std::optional<HardNewsKind> supported_kind(std::string_view clause, std::string_view text) {
  const auto kind = value_in("hard_news.unclear", clause);
  if (!kind || !has(values_in("hard_news.support", text), *kind)) return std::nullopt;
  // A baby is put down for a nap, and a patient is put to sleep for an operation.
  if (phrase("hard_news.put_down").in(clause) && !phrase("hard_news.of_animal").in(text)) return std::nullopt;
  return named<HardNewsKind>(*kind);
}

/// Whether the clause that tells of an emergency, or the one after it, says that the person has died.
bool ended_in_death(std::string_view text, const std::vector<Span>& spans, Span emergency) {
  const auto says_so = [&](Span span) { return phrase("hard_news.fatal").in(trim(span.of(text))); };
  const auto next = std::find_if(spans.begin(), spans.end(), [&](Span span) { return span.begin >= emergency.end; });
  return says_so(emergency) || (next != spans.end() && says_so(*next));
}

}  // namespace

std::optional<HardNews> find_hard_news(const Text& message) {
  if (message.folded().size() > kLongestHardNews) return std::nullopt;
  const std::string text = own_words(message.folded());
  if (!phrase("hard_news.cue").in(text) || phrase("hard_news.unreal").in(text)) return std::nullopt;
  bool of_others = false;
  const auto spans = spoken_clauses(text);
  for (const Span span : spans) {
    const std::string clause = phrase("clause.lead_in").replace(std::string(trim(span.of(text))), "");
    // "My colleague is off, was laid off today" carries its subject into the next clause.
    of_others = phrase("hard_news.of_others").in(clause) || (of_others && !phrase("concern.mine").in(clause));
    if (of_others || is_question(text, span) || phrase("hard_news.not_so").in(clause)) continue;
    const auto plain = value_in("hard_news.plain", clause);
    const auto kind = plain ? std::optional(named<HardNewsKind>(*plain)) : supported_kind(clause, text);
    if (!kind) continue;
    HardNews news{*kind, span};
    const auto who =
        phrase("hard_news.who." + name(*kind)).find(std::string_view(text).substr(0, span.end), span.begin);
    if (who) news.who = written_word(message, who->where("who"));
    if (*kind == HardNewsKind::emergency && ended_in_death(text, spans, span)) news.kind = HardNewsKind::death;
    return news;
  }
  return std::nullopt;
}

bool takes_news_back(const Text& message) {
  return message.folded().size() <= kLongestHardNews && phrase("hard_news.taken_back").in(message.folded()) &&
         find_times(message.folded()).empty();
}

bool says_better(const Text& message) {
  if (message.folded().size() > kLongestHardNews) return false;
  const std::string text = own_words(message.folded());
  const auto spans = spoken_clauses(text);
  return !phrase("hard_news.still_hurts").in(text) && std::any_of(spans.begin(), spans.end(), [&](Span span) {
    const std::string clause = phrase("clause.lead_in").replace(std::string(trim(span.of(text))), "");
    return !is_question(text, span) && phrase("hard_news.better").is(clause);
  });
}

}  // namespace kith
