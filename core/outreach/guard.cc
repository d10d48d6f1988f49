#include "core/outreach/guard.h"

#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::outreach {
namespace {

constexpr std::string_view kEmojiStyle = "\uFE0F";
constexpr std::string_view kJoiner = "\u200D";

/// Whether the code point at `at` belongs to the emoji before it: a style or a skin tone.
bool modifies_emoji(std::string_view text, size_t& at) {
  size_t next = at;
  const char32_t point = at < text.size() ? next_code_point(text, next) : 0;
  const bool modifies = point == 0xFE0F || (point >= 0x1F3FB && point <= 0x1F3FF);
  if (modifies) at = next;
  return modifies;
}

std::string without_emoji(std::string_view original, const Strings& forbidden) {
  std::string text(original);
  for (const auto& entry : forbidden) {
    const std::string emoji = replace_all(entry, kEmojiStyle, "");
    std::string kept;
    size_t end = 0;
    for (size_t at = text.find(emoji); !emoji.empty() && at != std::string::npos; at = text.find(emoji, end)) {
      kept.append(text, end, at - end);
      end = at + emoji.size();
      while (modifies_emoji(text, end)) {
      }
      // Part of a joined emoji, such as a family, is another picture.
      if (kept.ends_with(kJoiner) || text.compare(end, kJoiner.size(), kJoiner) == 0) {
        kept.append(text, at, end - at);
      } else if (kept.ends_with(' ') && (end == text.size() || text[end] == ' ')) {
        kept.pop_back();
      }
    }
    text = kept.append(text, end);
  }
  return text;
}

}  // namespace

Guarded guard_message(std::string_view text, const Strings& forbidden_emoji) {
  Guarded guarded{.text = without_emoji(text, forbidden_emoji)};
  // Taking an emoji out can join the words around it, so the text is judged as it will be sent.
  const std::string without_links = phrase("guard.link").replace(guarded.text, " ");
  const std::string folded = fold(without_links);
  guarded.reasons = values_in("guard.written", without_links);
  for (auto& reason : values_in("guard.said", phrase("guard.harmless").replace(folded, " "))) {
    if (!has(guarded.reasons, reason)) guarded.reasons.push_back(std::move(reason));
  }
  if (holds_secret(text) || (guarded.text != text && holds_secret(guarded.text)))
    guarded.reasons.emplace_back("secret");
  if (tokens(fold(guarded.text)).empty()) guarded.reasons.emplace_back("empty");
  guarded.allow = guarded.reasons.empty();
  if (guarded.text != text) guarded.reasons.emplace_back("forbidden_emoji");
  if (!guarded.allow) guarded.text.clear();
  return guarded;
}

Guarded guard_reply(std::string_view text) {
  if (!phrase("guard.own_internals").in(text)) return {.text = std::string(text)};
  const std::string clean(trim(phrase("guard.own_internals").replace(std::string(text), "")));
  return {.allow = !clean.empty(), .text = clean, .reasons = {"internal"}};
}

std::string defuse(std::string_view words, const Strings& forbidden_emoji) {
  std::string text = phrase("guard.redaction").replace(redact(without_emoji(words, forbidden_emoji)), "•••");
  // Tokens can overlap, and taking one apart can make another, so this goes on until none is left.
  for (std::string before; before != text;) {
    before = text;
    for (const auto& token : phrase("guard.host_token").find_all(before)) {
      for (size_t at = token.span.begin; at < token.span.end; ++at) {
        if (text[at] == '_' || text[at] == ':') text[at] = ' ';
      }
    }
  }
  for (const auto& [from, to] : {std::pair{"<", "‹"}, {">", "›"}, {"[[", "[ ["}, {"![", "! ["}, {"```", "'''"}}) {
    text = replace_all(text, from, to);
  }
  return one_line(text);
}

}  // namespace kith::outreach
