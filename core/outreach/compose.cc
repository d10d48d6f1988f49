#include "core/outreach/compose.h"

#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/outreach/guard.h"

namespace kith::outreach {
namespace {

constexpr Minutes kNoticeablyLate{10};
constexpr size_t kLongestWording = 500;

bool is_late(const PersonContext& person, const Piece& piece) {
  return piece.proposal.purpose == Purpose::reminder && person.now > piece.proposal.due_at + kNoticeablyLate;
}

std::string with_due_time(const PersonContext& person, const Piece& piece, const std::string& text) {
  if (!is_late(person, piece)) return text;
  const Language language = piece.draft.language;
  return say(language, "message.late",
             {{"text", text}, {"when", say_time(language, person.zone(), piece.proposal.due_at, person.now)}});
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

std::string builtin_text(const PersonContext& person, const std::vector<Piece>& pieces) {
  if (pieces.size() == 1) return with_due_time(person, pieces[0], pieces[0].draft.builtin);
  Strings lines{say(pieces[0].draft.language, "message.several")};
  for (const Piece& piece : pieces) {
    std::string line = "• " + with_due_time(person, piece, piece.draft.matter);
    if (!has(lines, line)) lines.push_back(std::move(line));
  }
  return join(lines, "\n");
}

std::optional<Completion> wording_question(const PersonContext& person, const std::vector<Piece>& pieces,
                                           const std::string& voice) {
  const Piece& piece = pieces.front();
  if (pieces.size() > 1 || piece.draft.brief.empty() || is_late(person, piece)) return std::nullopt;
  const Language language = piece.draft.language;
  Strings system{say(language, "prompt.wording"), voice};
  if (!is_reminder(piece.proposal.purpose)) system.push_back(say(language, "prompt.may_skip"));
  const std::string now =
      say(language, "brief.now", {{"when", say_time(language, person.zone(), person.now, person.now)}});
  return Completion{.purpose = "wording", .system = join(system, "\n"), .prompt = now + "\n" + piece.draft.brief};
}

bool model_skips(const Piece& piece, std::string_view answer) {
  return !is_reminder(piece.proposal.purpose) && trim(answer) == "SKIP";
}

std::optional<std::string> usable_wording(const PersonContext& person, const Piece& piece, std::string_view answer) {
  if (answer.size() > 4 * kLongestWording || count_characters(answer) > kLongestWording) return std::nullopt;
  const Guarded guarded = guard_message(trim(answer), person.settings.forbidden_emoji);
  if (!guarded.allow || contains(answer, "«")) return std::nullopt;
  if (detect_language(guarded.text, piece.draft.language) != piece.draft.language) return std::nullopt;
  // A reminder has to carry all that was asked; a check-in only has to say what it is about.
  if (is_reminder(piece.proposal.purpose) && !keeps_every_word(piece.draft.matter, guarded.text)) return std::nullopt;
  const Strings matter = distinct_terms(fold(piece.draft.matter));
  const Strings said = distinct_terms(fold(guarded.text));
  const bool names_it = piece.draft.matter.empty() ? said.size() > 1 : shared_terms(matter, said) > 0;
  return names_it ? std::optional(guarded.text) : std::nullopt;
}

}  // namespace kith::outreach
