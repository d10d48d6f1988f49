#include "core/outreach/compose.h"

#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/recital.h"
#include "core/language/terms.h"
#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"
#include "core/person/boundaries.h"
#include "core/person/hard_spell.h"

namespace kith::outreach {
namespace {

constexpr Minutes kNoticeablyLate{10};
constexpr size_t kLongestWording = 500;
constexpr size_t kSendsShown = 6;
constexpr size_t kSendsCompared = 20;
constexpr size_t kShownSendLength = 160;
/// Two messages are the same if they have this share of their terms in common.
constexpr double kSameMessage = 0.7;

bool is_late(const PersonContext& person, const DueMessage& message) {
  return message.proposal.purpose == Purpose::reminder && person.now > message.proposal.due_at + kNoticeablyLate;
}

std::string with_due_time(const PersonContext& person, const DueMessage& message, const std::string& text) {
  if (!is_late(person, message)) return text;
  const Language language = message.draft.language;
  return say(language, "message.late",
             {{"text", text}, {"when", say_time(language, person.zone(), message.proposal.due_at, person.now)}});
}

/// Whether `text` has every word of the matter but those that change when it is said back, such as "my".
bool keeps_every_word(std::string_view matter, std::string_view text) {
  const std::string folded = fold(text);
  Strings said;
  for (const auto word : tokens(folded)) said.push_back(stem(word));
  const std::string needed = phrase("request.reworded").replace(fold(matter), " ");
  const auto words = tokens(needed);
  return std::all_of(words.begin(), words.end(), [&](std::string_view word) { return has(said, stem(word)); });
}

bool has_greeting_attached(const std::vector<DueMessage>& messages) {
  return messages.size() == 2 && messages[1].proposal.purpose == Purpose::greeting;
}

/// The lines of a prompt that show the last messages, the oldest first.
Strings sent_lines(const PersonContext& person, Language language) {
  Strings lines;
  for (const Send& send : recent_sends(person, kSendsShown)) {
    if (is_forbidden(person, send.text)) continue;
    lines.insert(lines.begin(), say(language, send.answered ? "prompt.sent" : "prompt.sent_unanswered",
                                    {{"ago", say_span(language, person.now - send.at)},
                                     {"words", quote(send.text, kShownSendLength)}}));
  }
  if (!lines.empty()) lines.insert(lines.begin(), say(language, "prompt.sent_head"));
  return lines;
}

bool repeats_a_message(const Strings& said, const std::vector<Send>& sends) {
  return std::any_of(sends.begin(), sends.end(), [&](const Send& send) {
    const Strings earlier = distinct_terms(fold(send.text));
    const size_t shared = shared_terms(said, earlier);
    return shared > 0 &&
           static_cast<double>(shared) >= kSameMessage * static_cast<double>(said.size() + earlier.size() - shared);
  });
}

/// Whether this would be the third message in a row to take up the same thing from the brief.
bool dwells_on_one_matter(const Strings& said, const std::vector<Send>& sends, std::string_view brief) {
  if (sends.size() < 2) return false;
  Strings common = said;
  for (const std::string_view text : {brief, std::string_view(sends[0].text), std::string_view(sends[1].text)}) {
    const Strings own = distinct_terms(phrase("guard.everyday").replace(fold(text), " "));
    std::erase_if(common, [&](const auto& term) { return !has(own, term); });
  }
  return !common.empty();
}

/// A weak model copies out its instructions, or goes on with a list of its prompt.
bool echoes_prompt(const DueMessage& message, const Completion& question, std::string_view text) {
  const std::string task = phrase("guard.quoted_in_prompt").replace(message.draft.brief, "\n");
  return words_recited(text, question.system + "\n" + task, message.draft.matter) > 0 ||
         (!is_reminder(message.proposal.purpose) && phrase("guard.list_line").in(text));
}

bool suits_unasked_message(const PersonContext& person, const DueMessage& message, const std::string& text,
                           std::string_view brief) {
  // A check-in may be about what hurts, since asking after it is its purpose. A greeting may not.
  const bool greeting = message.proposal.purpose == Purpose::greeting;
  if (greeting ? !may_raise(person, text) : is_forbidden(person, text)) return false;
  const Strings said = distinct_terms(fold(text));
  const auto sends = recent_sends(person, kSendsCompared);
  return !repeats_a_message(said, sends) &&
         !(greeting && message.draft.matter.empty() && dwells_on_one_matter(said, sends, brief));
}

}  // namespace

bool needs_gentleness(const PersonContext& person) {
  const auto crisis_at = person.presence.crisis_at;
  return (crisis_at && person.now < *crisis_at + 2 * PersonContext::kCrisisCare) || in_hard_spell(person);
}

std::string builtin_text(const PersonContext& person, const std::vector<DueMessage>& messages) {
  if (messages.size() == 1) return with_due_time(person, messages[0], messages[0].draft.builtin);
  if (has_greeting_attached(messages)) return messages[1].draft.salutation.value_or("") + messages[0].draft.builtin;
  Strings lines{say(messages[0].draft.language, "message.several")};
  for (const DueMessage& message : messages) {
    std::string line = "• " + with_due_time(person, message, message.draft.matter);
    if (!has(lines, line)) lines.push_back(std::move(line));
  }
  return join(lines, "\n");
}

std::optional<Completion> wording_question(const PersonContext& person, const std::vector<DueMessage>& messages,
                                           const std::string& voice) {
  const DueMessage& message = messages.front();
  const Draft& draft = message.draft;
  const bool merged = has_greeting_attached(messages);
  if ((messages.size() > 1 && !merged) || draft.brief.empty() || is_late(person, message)) return std::nullopt;
  const Language language = draft.language;
  const bool greeting = message.proposal.purpose == Purpose::greeting;
  const bool unasked = !is_reminder(message.proposal.purpose);
  Strings system{
      say(language, greeting ? "prompt.greeting" : "prompt.wording", {{"language", say(language, "prompt.language")}}),
      voice};
  if (unasked) system.push_back(say(language, "prompt.unasked"));
  if (draft.gentle) system.push_back(say(language, "prompt.gentle"));
  if (unasked) system.push_back(say(language, greeting ? "prompt.may_skip_greeting" : "prompt.may_skip"));

  Strings prompt = unasked ? sent_lines(person, language) : Strings();
  prompt.push_back(say(language, "brief.now", {{"when", say_time(language, person.zone(), person.now, person.now)}}));
  prompt.push_back(draft.brief);
  if (const std::string salutation = merged ? messages[1].draft.salutation.value_or("") : ""; !salutation.empty())
    prompt.push_back(say(language, "prompt.salutation", {{"text", trim(salutation)}}));
  return Completion{.purpose = "wording", .system = join(system, "\n"), .prompt = join(prompt, "\n")};
}

bool model_skips(const DueMessage& message, std::string_view answer) {
  return !is_reminder(message.proposal.purpose) && trim(answer) == "SKIP";
}

std::optional<std::string> usable_wording(const PersonContext& person, const DueMessage& message,
                                          const Completion& question, std::string_view answer, std::string_view brief) {
  if (answer.size() > 4 * kLongestWording || count_characters(answer) > kLongestWording) return std::nullopt;
  const Guarded guarded = guard_message(trim(answer), person.settings.forbidden_emoji);
  if (!guarded.allow || contains(answer, "«") || echoes_prompt(message, question, guarded.text)) return std::nullopt;
  const bool cheerful = phrase("guard.cheer").in(guarded.text) || phrase("guard.cheer").in(fold(guarded.text));
  if (cheerful && (message.draft.gentle || needs_gentleness(person))) return std::nullopt;
  if (detect_language(guarded.text, message.draft.language) != message.draft.language) return std::nullopt;
  if (!is_reminder(message.proposal.purpose) && !suits_unasked_message(person, message, guarded.text, brief))
    return std::nullopt;
  // A reminder has to carry all that was asked; a check-in only has to say what it is about.
  if (is_reminder(message.proposal.purpose) && !keeps_every_word(message.draft.matter, guarded.text))
    return std::nullopt;
  const Strings matter = distinct_terms(fold(message.draft.matter));
  const Strings said = distinct_terms(fold(guarded.text));
  const bool names_it = message.draft.matter.empty() ? said.size() > 1 : shared_terms(matter, said) > 0;
  return names_it ? std::optional(guarded.text) : std::nullopt;
}

}  // namespace kith::outreach
