#include "core/app/context.h"

#include "core/app/turn.h"
#include "core/base/utf8.h"
#include "core/outreach/outbox.h"
#include "core/outreach/unconfirmed.h"

namespace kith {
namespace {

constexpr Minutes kNotesLifetime{30};
constexpr Days kSendRemembered{7};
constexpr size_t kSendsRecalled = 2;
constexpr size_t kQuotedSend = 200;

}  // namespace

std::vector<ContextNote> unanswered_notes(const PersonContext& person) {
  std::vector<ContextNote> notes;
  for (const auto& send : outreach::recent_sends(person, kSendsRecalled)) {
    if (send.answered || send.outcome == outreach::Outcome::failed || person.now > send.at + kSendRemembered) continue;
    const bool maybe_unsent = send.outcome == outreach::Outcome::lost || send.outcome == outreach::Outcome::uncertain;
    if (maybe_unsent && is_reminder(send.proposals.at(0).purpose)) continue;  // It has an `unconfirmed_note`.
    notes.push_back({notes.empty() ? ContextNote::Rank::outcome : ContextNote::Rank::background,
                     person.say(maybe_unsent ? "note.maybe_unsent" : "note.last_sent",
                                {{"ago", say_span(person.presence.language, person.now - send.at)},
                                 {"words", quote(send.text, kQuotedSend)}})});
  }
  return notes;
}

std::string stable_context(Transaction& tx) {
  const Strings blocks = gather(tx.registry.stable_context, tx);
  return blocks.empty() ? "" : "<kith>\n" + join(blocks, "\n") + "\n</kith>";
}

std::string turn_context(Transaction& tx) {
  PersonContext& person = tx.person;
  const auto last = person.load(kLastTurn);
  std::vector<ContextNote> notes = unanswered_notes(person);
  if (notes.empty() && person.now < last.at + kNotesLifetime) notes = last.notes;
  const bool crisis = std::any_of(notes.begin(), notes.end(),
                                  [](const ContextNote& note) { return note.rank == ContextNote::Rank::crisis; });
  if (crisis) {
    std::erase_if(notes, [](const ContextNote& note) { return note.rank != ContextNote::Rank::crisis; });
  } else {
    for (const auto& source : tx.registry.standing_notes) {
      for (ContextNote& note : source(tx)) notes.push_back(std::move(note));
    }
  }
  const auto unconfirmed = crisis ? std::nullopt : outreach::unconfirmed_note(person);
  if (unconfirmed) notes.push_back(unconfirmed->note);
  if (notes.empty()) return {};
  std::stable_sort(notes.begin(), notes.end(),
                   [](const ContextNote& a, const ContextNote& b) { return a.rank < b.rank; });

  const std::string end = "\n</kith>";
  std::string text =
      "<kith>\n" + person.say("context.head", {{"when", person.say_time(person.now)}, {"zone", person.zone().name()}});
  for (const ContextNote& note : notes) {
    const std::string line = "\n- " + note.text;
    if (count_characters(text) + count_characters(line) + end.size() <= kContextCharacters) text += line;
  }
  if (unconfirmed && contains(text, unconfirmed->note.text)) outreach::mark_told(person, *unconfirmed);
  return text + end;
}

}  // namespace kith
