#include "core/engine/context.h"

#include "core/base/utf8.h"
#include "core/engine/turn.h"
#include "core/followup/conversation.h"
#include "core/outreach/outbox.h"
#include "core/outreach/unconfirmed.h"

namespace kith {
namespace {

constexpr Minutes kNotesLifetime{30};
constexpr Days kSendRemembered{7};
constexpr size_t kSendsRecalled = 2;
constexpr size_t kQuotedSend = 200;

}  // namespace

std::vector<Note> unanswered_notes(const Scene& scene) {
  std::vector<Note> notes;
  for (const auto& send : outreach::recent_sends(scene, kSendsRecalled)) {
    if (send.answered || send.outcome == outreach::Outcome::failed || scene.now > send.at + kSendRemembered) continue;
    const bool doubtful = send.outcome == outreach::Outcome::lost || send.outcome == outreach::Outcome::uncertain;
    if (doubtful && is_reminder(send.proposals.at(0).purpose)) continue;  // It has a `doubt_note`.
    notes.push_back({notes.empty() ? Note::Rank::outcome : Note::Rank::background,
                     scene.say(doubtful ? "note.maybe_unsent" : "note.last_sent",
                               {{"ago", say_span(scene.presence.language, scene.now - send.at)},
                                {"words", quote(send.text, kQuotedSend)}})});
  }
  return notes;
}

std::string stable_context(Visit& visit) {
  Strings blocks;
  for (const auto& part : visit.parts) blocks.push_back(part.second->stable_context(visit));
  blocks.push_back(visit.preferences());
  std::erase(blocks, "");
  return blocks.empty() ? "" : "<kith>\n" + join(blocks, "\n") + "\n</kith>";
}

std::string turn_context(Visit& visit) {
  Scene& scene = visit.scene;
  const auto last = scene.load_as<LastTurn>("turn");
  std::vector<Note> notes = unanswered_notes(scene);
  if (notes.empty() && scene.now < last.at + kNotesLifetime) notes = last.notes;
  const bool crisis =
      std::any_of(notes.begin(), notes.end(), [](const Note& note) { return note.rank == Note::Rank::crisis; });
  if (crisis) {
    std::erase_if(notes, [](const Note& note) { return note.rank != Note::Rank::crisis; });
  } else {
    for (Note& note : followup::carryover_notes(scene)) notes.push_back(std::move(note));
  }
  const auto doubt = crisis ? std::nullopt : outreach::doubt_note(scene);
  if (doubt) notes.push_back(doubt->note);
  if (notes.empty()) return {};
  std::stable_sort(notes.begin(), notes.end(), [](const Note& a, const Note& b) { return a.rank < b.rank; });

  const std::string end = "\n</kith>";
  std::string text =
      "<kith>\n" + scene.say("context.head", {{"when", scene.say_time(scene.now)}, {"zone", scene.zone().name()}});
  for (const Note& note : notes) {
    const std::string line = "\n- " + note.text;
    if (count_characters(text) + count_characters(line) + end.size() <= kContextCharacters) text += line;
  }
  if (doubt && contains(text, doubt->note.text)) outreach::mark_told(scene, *doubt);
  return text + end;
}

}  // namespace kith
