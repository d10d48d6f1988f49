// Adds to a turn the notes that bear on the user's message.
#include "core/base/memo.h"
#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/features/memory/index_reading.h"
#include "core/features/memory/maintenance.h"
#include "core/features/memory/meaning.h"
#include "core/features/memory/relevant_notes.h"
#include "core/features/memory/service.h"
#include "core/language/secrets.h"
#include "core/person/boundaries.h"
#include "core/person/hard_spell.h"

namespace kith::memory {
namespace {

constexpr size_t kQuotedMatch = 200;
constexpr size_t kMostNotesInTurn = 8;
/// The rest of the turn's context is left for its heading and for what other features have to say.
constexpr size_t kNoteCharactersInTurn = 1000;
/// With the way to the host and back, a provider that does not answer costs a turn less than 300 ms.
constexpr std::chrono::milliseconds kTurnEmbeddingTimeout{270};

/// Someone who speaks of their own loss may be answered with what is known of it. A forbidden subject stays out.
bool may_show(const PersonContext& person, const IndexedNote& note, bool message_is_about_spell) {
  return message_is_about_spell ? !is_forbidden(person, note.text) : may_raise(person, note.text);
}

/// The normal form of the stable block, which is long and seldom changes.
std::string words_in_view(Transaction& tx) {
  static const auto& known = keep(Memo<std::string>(4, SIZE_MAX));
  const std::string block = join(gather(tx.registry.stable_context, tx), "\n");
  return known.of(block, [&] { return normal_form(block); });
}

void show_notes(Transaction& tx, const std::string& in_view, const std::vector<IndexedNote>& notes,
                std::string_view message) {
  PersonContext& person = tx.person;
  const bool message_is_about_spell = speaks_of_hard_spell(person, message);
  size_t shown = 0;
  size_t characters = 0;
  for (const IndexedNote& note : notes) {
    if (contains(in_view, normal_form(note.text)) || !may_show(person, note, message_is_about_spell)) continue;
    std::string line = person.say("memory.match", {{"day", format_day(person.zone().day(note.time))},
                                                   {"words", quote(redact(note.text), kQuotedMatch)}});
    if (characters + count_characters(line) > kNoteCharactersInTurn) continue;
    characters += count_characters(line);
    person.notes.push_back({ContextNote::Rank::background, std::move(line)});
    if (++shown == kMostNotesInTurn) return;
  }
}

std::vector<IndexedNote> find_notes(Runtime& runtime, Notebook& notebook, const Text& message) {
  const auto meaning = meaning_of(runtime, notebook, message.original(), kTurnEmbeddingTimeout);
  const Instant now = runtime.host().now();
  std::vector<IndexedNote> notes;
  // What a person has just deleted from a file must not be said, so the index is checked against the files.
  notebook.try_read_index(now, true, [&](Index& index) {
    const auto reading = hold_for_reading(index);
    notes = relevant_notes(index, message, meaning, now);
  });
  return notes;
}

TurnStep prepare_turn_notes(Runtime& runtime, Notebook& notebook, const Text& message) {
  if (is_small_talk(message)) return {};
  auto notes = find_notes(runtime, notebook, message);
  return [notes = std::move(notes), edited = notebook.take_edited(), words = message.original()](
             Transaction& tx, const TurnOutcome& outcome) {
    if (edited) plan_all_jobs(tx.person, tx.person.now);
    // A command may have been to forget what one of these notes says.
    if (!notes.empty() && !outcome.crisis && !outcome.was_command) show_notes(tx, words_in_view(tx), notes, words);
  };
}

}  // namespace

void register_turn_notes(Registry& registry, const SharedService& service) {
  if (!service->options.auto_recall) return;
  registry.turn_preparers.emplace_back([service](Runtime& runtime, const std::string& person_id, const Text& message) {
    return prepare_turn_notes(runtime, service->notebook_of(person_id), message);
  });
}

}  // namespace kith::memory
