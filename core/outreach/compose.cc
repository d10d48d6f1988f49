#include "core/outreach/compose.h"

#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/outreach/guard.h"

namespace kith::outreach {
namespace {

constexpr Minutes kNoticeablyLate{10};
constexpr size_t kLongestWording = 500;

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

}  // namespace

std::string builtin_text(const PersonContext& person, const std::vector<DueMessage>& messages) {
  if (messages.size() == 1) return with_due_time(person, messages[0], messages[0].draft.builtin);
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
  if (messages.size() > 1 || message.draft.brief.empty() || is_late(person, message)) return std::nullopt;
  const Language language = message.draft.language;
  Strings system{say(language, "prompt.wording"), voice};
  if (!is_reminder(message.proposal.purpose)) system.push_back(say(language, "prompt.may_skip"));
  const std::string now =
      say(language, "brief.now", {{"when", say_time(language, person.zone(), person.now, person.now)}});
  return Completion{.purpose = "wording", .system = join(system, "\n"), .prompt = now + "\n" + message.draft.brief};
}

bool model_skips(const DueMessage& message, std::string_view answer) {
  return !is_reminder(message.proposal.purpose) && trim(answer) == "SKIP";
}

std::optional<std::string> usable_wording(const PersonContext& person, const DueMessage& message,
                                          std::string_view answer) {
  if (answer.size() > 4 * kLongestWording || count_characters(answer) > kLongestWording) return std::nullopt;
  const Guarded guarded = guard_message(trim(answer), person.settings.forbidden_emoji);
  if (!guarded.allow || contains(answer, "«")) return std::nullopt;
  if (detect_language(guarded.text, message.draft.language) != message.draft.language) return std::nullopt;
  // A reminder has to carry all that was asked; a check-in only has to say what it is about.
  if (is_reminder(message.proposal.purpose) && !keeps_every_word(message.draft.matter, guarded.text))
    return std::nullopt;
  const Strings matter = distinct_terms(fold(message.draft.matter));
  const Strings said = distinct_terms(fold(guarded.text));
  const bool names_it = message.draft.matter.empty() ? said.size() > 1 : shared_terms(matter, said) > 0;
  return names_it ? std::optional(guarded.text) : std::nullopt;
}

}  // namespace kith::outreach
