#include "core/memory/claim.h"

#include <set>

#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/memory/index.h"

namespace kith::memory {
namespace {

constexpr size_t kClaimBytes = 600;
constexpr double kSameWords = 0.85;
constexpr double kLikeWords = 0.55;
constexpr double kMostWords = 0.6;

Strings words_of(std::string_view folded) {
  const std::string text = phrase("memory.claim.filler").replace(std::string(folded), " ");
  Strings words = terms(text);
  std::erase_if(words, [](const std::string& word) { return static_cast<unsigned char>(word[0]) >= 0xE3; });
  for (const auto token : tokens(text)) {
    if (is_single_han(token)) words.emplace_back(token);
  }
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

/// Without verbs such as "use" or "drink", which fit too many things to name one.
Strings naming_words(std::string_view folded) {
  return words_of(phrase("memory.claim.light").replace(std::string(folded), " "));
}

/// Calls `take` with the name and each match of a section's `name = pattern` lines.
template <typename Take>
void each_match(std::string_view section, std::string_view text, Take take) {
  const auto& patterns = rules(section);
  const auto& lines = phrase_lines(section);
  for (size_t i = 0; i < patterns.size(); ++i) {
    for (const Match& match : patterns[i].find_all(text)) take(lines[i].substr(0, lines[i].find(' ')), match);
  }
}

std::string subject_of(std::string_view folded) {
  if (phrase("memory.claim.names_role").in(folded)) return {};
  for (const Pattern& rule : rules("memory.claim.subject")) {
    const auto match = rule.find(folded);
    if (match && !phrase("memory.claim.no_name").is((*match)["who"])) return join(words_of((*match)["who"]), " ");
  }
  return {};
}

double share_in(const Strings& part, const Strings& whole) {
  return part.empty() ? 0 : static_cast<double>(shared_terms(part, whole)) / static_cast<double>(part.size());
}

bool mostly_in(const std::vector<Strings>& parts, const Strings& whole) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const Strings& part) { return share_in(part, whole) >= kMostWords; });
}

/// Whether the two give values under one name for which `differ` holds.
template <typename Differ>
bool clash(const std::map<std::string, Strings>& older, const std::map<std::string, Strings>& newer, Differ differ) {
  return std::any_of(older.begin(), older.end(), [&](const auto& old) {
    const auto found = newer.find(old.first);
    return found != newer.end() && differ(old.second, found->second);
  });
}

bool other_state(const Strings& was, const Strings& is) { return was[0] != is[0]; }

bool contradicts(const Claim& older, const Claim& newer) {
  if (!older.negative && mostly_in(newer.ended, older.implied)) return true;
  if (older.occasions != newer.occasions && !newer.occasions.empty()) return false;
  // A value that the newer note still names, as in "the east end of Toronto", is being narrowed and not replaced.
  const auto replaced = [&](const Strings& was, const Strings& is) {
    return share_in(was, newer.words) < kMostWords && share_in(is, older.words) < kMostWords &&
           (shared_terms(was, is) == 0 || (is_single_han(was.back()) && shared_terms(was, is) == 1));
  };
  if (clash(older.attributes, newer.attributes, replaced)) return true;
  if (clash(older.states, newer.states, other_state)) return true;
  const auto affirms = [&](const std::vector<Strings>& all) {
    return std::any_of(all.begin(), all.end(), [&](const Strings& one) { return share_in(one, newer.implied) == 1; });
  };
  if (!newer.negative && (affirms(older.denied) || (newer.habitual && affirms(older.avoided)))) return true;
  const bool same_frame =
      share_in(older.frame, newer.frame) > kMostWords && share_in(newer.frame, older.frame) > kMostWords;
  return same_frame && clash(older.figures, newer.figures, [](const Strings& was, const Strings& is) {
           return share_in(was, is) < 1 && (share_in(is, was) < 1 || is.size() == was.size());
         });
}

}  // namespace

Claim read_claim(std::string_view text) {
  const std::string whole = phrase("memory.claim.lookalike").replace(fold(statement(text)), " ");
  const std::string_view speaker = speaker_of(whole);
  const std::string_view folded =
      trim(std::string_view(whole).substr(speaker.empty() ? 0 : speaker.size() + 1, kClaimBytes));
  Claim claim{.subject = (speaker.empty() ? "" : std::string(speaker) + ":") + subject_of(folded),
              .words = words_of(folded),
              .terms = distinct_terms(phrase("memory.claim.filler").replace(std::string(folded), " ")),
              .occasions = values_in("memory.claim.occasion", folded),
              .hedged = phrase("memory.claim.hedge").in(folded),
              .negative = phrase("memory.claim.negative").in(folded),
              .habitual = phrase("memory.claim.habit").in(folded),
              .vital = phrase("memory.claim.vital").in(folded)};
  each_match("memory.claim.ending", folded, [&](const std::string& kind, const Match& match) {
    const std::string_view what = match["what"];
    if (kind != "denied") claim.ended.push_back(naming_words(what));
    if (kind != "gone") claim.denied.push_back(words_of(what));
    if (kind != "gone") claim.avoided.push_back(naming_words(what));
    if (kind == "denied" && !naming_words(what).empty()) claim.ended.push_back(words_of(what));
    claim.negative = claim.negative || kind == "stopped";
  });
  const auto affirmed = [&](const Match& match) {
    return !phrase("memory.claim.negating").in(folded.substr(0, match.span.begin));
  };
  each_match("memory.claim.attribute", folded, [&](const std::string& kind, const Match& match) {
    if (Strings value = naming_words(match["value"]); !value.empty() && affirmed(match))
      claim.attributes.emplace(kind + " " + join(words_of(match["of"]), " "), std::move(value));
  });
  each_match("memory.claim.state", folded, [&](const std::string& kind, const Match& match) {
    const auto parts = split(kind, ':');
    if (affirmed(match)) claim.states[std::string(parts[0])].emplace_back(parts[1]);
  });
  for (const auto& state : values_in("memory.claim.presupposes", folded)) {
    const auto parts = split(state, ':');
    claim.presupposed[std::string(parts[0])].emplace_back(parts[1]);
  }
  std::set<std::string> implied(claim.words.begin(), claim.words.end());
  for (const auto& kinds : values_in("memory.claim.kind", folded)) {
    for (const auto& word : words_of(fold(kinds))) implied.insert(word);
  }
  claim.implied.assign(implied.begin(), implied.end());
  each_match("memory.claim.figure", folded, [&](const std::string& kind, const Match& match) {
    Strings& values = claim.figures[kind];
    values.emplace_back(match.has("value") ? match["value"] : match.span.of(folded));
    std::sort(values.begin(), values.end());
  });
  // Two episodes with different numbers are both true. Only a standing arrangement is replaced.
  if (!claim.figures.empty() && phrase("memory.claim.standing").in(folded)) {
    const std::string bare = phrase("memory.claim.figure").replace(std::string(folded), " ");
    claim.frame = words_of(phrase("memory.claim.framing").replace(bare, " "));
  }
  return claim;
}

Relation relate(const Claim& older, const Claim& newer) {
  const auto shared = static_cast<double>(shared_terms(older.words, newer.words));
  const double overlap = shared / std::max(1.0, static_cast<double>(older.words.size() + newer.words.size()) - shared);
  const bool comparable = !newer.hedged && (!older.vital || newer.vital);
  if (older.subject != newer.subject) {
    // "Mabel died" ends a note of the user's that names Mabel.
    Strings who;
    for (const auto word : split(newer.subject, ' ')) who.emplace_back(word);
    const bool is_gone = has(newer.ended, who) && share_in(who, older.implied) == 1 && !older.negative;
    const bool ends = is_gone || clash(older.states, newer.presupposed, other_state);
    return comparable && older.subject.empty() && ends ? Relation::supersedes : Relation::unrelated;
  }
  if (overlap == 1 && older.negative == newer.negative && older.figures == newer.figures && older.ended == newer.ended)
    return Relation::reinforces;
  if (comparable && contradicts(older, newer)) return Relation::supersedes;
  if (older.negative == newer.negative && !newer.hedged) {
    if (overlap >= kSameWords) return Relation::reinforces;
    if (share_in(older.words, newer.words) == 1) return Relation::refines;
  }
  const auto any = [](const Strings& /*was*/, const Strings& /*is*/) { return true; };
  const bool touches = overlap >= kLikeWords || shared_terms(older.terms, newer.terms) > 0 ||
                       clash(older.attributes, newer.attributes, any) || clash(older.states, newer.states, any);
  return comparable && touches ? Relation::unsure : Relation::unrelated;
}

}  // namespace kith::memory
