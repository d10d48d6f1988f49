// Adds to a turn the notes that the user's message is about.
#include "core/features/memory/maintenance.h"
#include "core/features/memory/recall.h"
#include "core/features/memory/service.h"
#include "core/language/secrets.h"

namespace kith::memory {
namespace {

constexpr size_t kQuotedMatch = 200;

TurnStep prepare_turn_notes(Notebook& notebook, const Text& message, Instant now) {
  std::vector<IndexedNote> matches;
  const auto search = [&](Index& index) { matches = strong_matches(index, message.folded(), now); };
  notebook.try_read_index(now, false, search);
  // What a person has just deleted from a file must not be said, so a match is checked against the files.
  if (!std::exchange(matches, {}).empty()) notebook.try_read_index(now, true, search);

  return [matches = std::move(matches), edited = notebook.take_edited()](Transaction& tx, const TurnOutcome& outcome) {
    PersonContext& person = tx.person;
    if (edited) plan_all_jobs(person, person.now);
    if (outcome.crisis) return;
    for (const IndexedNote& note : matches) {
      person.note(
          ContextNote::Rank::background, "memory.match",
          {{"day", format_day(person.zone().day(note.time))}, {"words", quote(redact(note.text), kQuotedMatch)}});
    }
  };
}

}  // namespace

void register_turn_notes(Registry& registry, const SharedService& service) {
  if (!service->options.auto_recall) return;
  registry.turn_preparers.emplace_back([service](Runtime& runtime, const std::string& person_id, const Text& message) {
    return prepare_turn_notes(service->notebook_of(person_id), message, runtime.host().now());
  });
}

}  // namespace kith::memory
