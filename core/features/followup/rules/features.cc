#include "core/features/followup/rules/features.h"

#include <bit>

#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/language/time_phrase.h"

namespace kith::followup {
namespace {

/// Only this much of each end of a long message is read, since people say what matters at the start or the end.
constexpr size_t kBytesReadAtEachEnd = 700;
constexpr float kPairWeight = 0.3F;
constexpr float kCueWeight = 0.8F;

std::string both_ends(std::string text) {
  if (text.size() <= 2 * kBytesReadAtEachEnd) return text;
  const auto boundary = [&](size_t at) {
    while ((static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) ++at;
    return at;
  };
  return text.substr(0, boundary(kBytesReadAtEachEnd)) + ". " +
         text.substr(boundary(text.size() - kBytesReadAtEachEnd));
}

void add_pairs(Features& features, std::string_view family, const Strings& cues) {
  for (size_t i = 0; i < cues.size(); ++i) {
    for (size_t j = 0; j < i; ++j) features.add(family, cues[j] + "&" + cues[i], kPairWeight);
  }
}

/// Which word classes the text holds, alone and in pairs, and which of them share a clause or are denied.
Strings add_cues(Features& features, const Strings& sections, std::string_view text, Strings found = {}) {
  const size_t given = found.size();
  for (const auto& section : sections) {
    if (phrase(section).in(text)) found.push_back(section);
  }
  for (const auto& cue : found) features.add("cue", cue, kCueWeight);
  add_pairs(features, "pair", found);
  const auto spans = clauses(text);
  for (const Span span : spans) {
    const std::string_view clause = span.of(text);
    Strings together;
    for (size_t i = given; i < found.size(); ++i) {
      const auto match = phrase(found[i]).find(clause);
      if (!match) continue;
      together.push_back(found[i]);
      if (phrase("text.denial").in(clause.substr(0, match->span.begin))) features.add("denied", found[i], kCueWeight);
      if (spans.size() > 1 && span.end == spans.back().end) features.add("last", found[i], kPairWeight);
    }
    add_pairs(features, "clause", together);
  }
  return found;
}

void add_shape(Features& features, std::string_view text) {
  features.add("bias", "");
  features.add("length", std::to_string(std::bit_width(tokens(text).size())), kPairWeight);
}

Strings characters_of(const Strings& terms) {
  Strings characters;
  for (const auto& term : terms) {
    if (static_cast<unsigned char>(term.front()) < 0x80) continue;
    for (const auto character : tokens(term)) characters.emplace_back(character);
  }
  std::sort(characters.begin(), characters.end());
  characters.erase(std::unique(characters.begin(), characters.end()), characters.end());
  return characters;
}

/// How far a reply speaks of the opening's subject, and how much else it brings up.
Strings subject_cues(std::string_view opening, std::string_view reply) {
  const auto subject = [](std::string_view text) {
    return distinct_terms(phrase("reply.not_a_subject").replace(std::string(text), " "));
  };
  const Strings old_terms = subject(opening);
  const Strings new_terms = subject(reply);
  const size_t shared = shared_terms(new_terms, old_terms);
  const size_t characters = shared_terms(characters_of(new_terms), characters_of(old_terms));
  const bool related = shared > 0 || characters > 0;
  const size_t fresh = new_terms.size() - shared;
  const std::string closeness = shared > 1 ? "much" : shared == 1 ? "term" : characters > 0 ? "character" : "none";
  const std::string news = fresh == 0 ? "0" : fresh < 3 ? "few" : "many";
  return {"shares." + closeness, (related ? "related.adds." : "unrelated.adds.") + news};
}

}  // namespace

Features routing_features(std::string_view folded) {
  static const Strings& sections = keep(phrase_sections("cue."));
  const std::string own = own_words(folded);
  const std::string text = both_ends(own);
  Features features;
  features.add_text("text", text);
  add_cues(features, sections, text, own == folded ? Strings{} : Strings{"borrowed"});
  add_shape(features, text);
  return features;
}

Features crisis_features(std::string_view folded) {
  static const Strings& sections = keep([] {
    Strings all = phrase_sections("risk.");
    all.insert(all.end(),
               {"cue.fiction", "cue.joke", "cue.self", "cue.ask", "cue.stranger", "cue.lasting", "cue.long_ago"});
    return all;
  }());
  const std::string text = both_ends(std::string(folded));
  Features features;
  features.add_text("text", text);
  add_cues(features, sections, text);
  add_shape(features, text);
  return features;
}

Features reply_features(std::string_view folded_opening, std::string_view folded_reply) {
  static const Strings& sections = keep([] {
    Strings all = phrase_sections("answer.");
    all.insert(all.end(), {"cue.request", "cue.ask", "cue.relative", "cue.acquaintance"});
    return all;
  }());
  const std::string text = both_ends(own_words(folded_reply));
  Strings given = subject_cues(folded_opening, text);
  const auto times = find_times(text);
  if (std::any_of(times.begin(), times.end(), [](const TimePhrase& time) { return !time.past; }))
    given.emplace_back("time");
  given.emplace_back(phrase("cue.request").in(folded_opening) ? "of.request" : "of.concern");
  Features features;
  features.add_text("text", text);
  features.add_text(given.front() == "shares.none" ? "unrelated" : "related", text, 0.5F);
  add_cues(features, sections, text, given);
  add_shape(features, text);
  return features;
}

}  // namespace kith::followup
