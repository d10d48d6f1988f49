#include "core/features/memory/note_changes.h"

#include "core/base/utf8.h"
#include "core/features/memory/maintenance.h"
#include "core/features/memory/profile.h"
#include "core/features/memory/revisions.h"
#include "core/language/secrets.h"
#include "core/runtime/erasure.h"

namespace kith::memory {
namespace {

constexpr size_t kNoteInASummary = 120;
constexpr size_t kLongestNoteQuote = 200;

std::string summary_words(std::string_view text) { return shorten(one_line(text), kNoteInASummary); }

void delete_everywhere(Service& service, Runtime& runtime, const PersonNotes& own, const std::string& id) {
  const Strings ids = delete_note(*own.notebook, id);
  runtime.transact(own.person_id, [&](Transaction& tx) {
    for (const auto& each : ids) erase_changes_to(tx.person, public_id(each));
  });
  service.set_shown(own.person_id, {});
  refresh_profile(service, runtime, own.person_id);
  erase_deleted_rows(runtime);
}

void write_revision(Service& service, Runtime& runtime, const PersonNotes& own, const ReviseNote& change) {
  switch (change.action) {
    case Revision::retire: retire_note(own, change.id); break;
    case Revision::restore: restore_note(own, change.id); break;
    case Revision::withdraw:
      withdraw_note(*own.notebook, change.id);
      if (!change.restores.empty()) restore_note(own, change.restores);
      break;
    case Revision::erase: return delete_everywhere(service, runtime, own, change.id);
  }
  refresh_profile(service, runtime, own.person_id);
}

}  // namespace

std::string note_quote(std::string_view words) { return shorten(one_line(redact(words)), kLongestNoteQuote); }

KeepNote correction_of(const StoredNote& old, const std::string& text, PersonContext& person) {
  Entry entry =
      new_entry(person.random.hex(kIdDigits), layer_of(old.section), person.now, text, std::string(kCorrectionSource));
  // These fields tell the history of the old wording. All others, a person's own among them, describe the note.
  constexpr auto kHistory = names("time", "layer", "status", "source", "supersedes", "superseded_by", "origin_id",
                                  "copied_to", "repeated_at", "quote");
  for (const auto& [key, value] : old.fields) {
    if (!has(kHistory, key)) entry.fields[key] = value;
  }
  if (has_expired(old, person.now)) entry.fields.erase("valid_until");
  // The words were given on purpose, so they are certain and never pruned.
  entry.fields["confidence"] = decimal(1, 2);
  entry.fields["pinned"] = "true";
  return {entry.id, file_for(old.section, person.today()), text, entry.fields, old.id};
}

Result<Applied> keep_note(Service& service, Transaction& tx, const KeepNote& change) {
  PersonContext& person = tx.person;
  Entry entry{change.id, change.fields, change.text};
  entry.time = entry.instant("time").value_or(person.now);
  if (!change.replaces.empty()) entry.fields["supersedes"] = public_id(change.replaces);
  plan_all_jobs(person, entry.time);
  tx.next_steps.emplace_back([&service, own = service.notes_of(person), entry, change](Runtime& runtime) {
    // The new note is written first, so that a crash leaves both and never neither.
    own.notebook->add(change.file, {entry});
    if (!change.replaces.empty()) retire_note(own, change.replaces, change.id);
    // Any other new note joins the cached profile at the next turn, which keeps writing many of them cheap.
    if (!change.replaces.empty() || has_cached_tag(entry.list("tags")))
      refresh_profile(service, runtime, own.person_id);
  });
  const std::string words = summary_words(change.text);
  return Applied{public_id(change.id),
                 person.say(change.replaces.empty() ? "memory.kept" : "memory.replaced", {{"words", words}}),
                 ReviseNote{Revision::withdraw, change.id, words, change.replaces}};
}

Result<Applied> revise_note(Service& service, Transaction& tx, const ReviseNote& change) {
  tx.next_steps.emplace_back([&service, own = service.notes_of(tx.person), change](Runtime& runtime) {
    write_revision(service, runtime, own, change);
  });
  if (change.action == Revision::erase)
    return Applied{.summary = tx.person.say("care.note.delete"), .keeps_quote = false};
  const std::string words = summary_words(change.text);
  Applied applied{public_id(change.id), tx.person.say("memory.revised." + name(change.action), {{"words", words}})};
  if (change.action == Revision::retire) applied.undo = ReviseNote{Revision::restore, change.id, words};
  if (change.action == Revision::restore) applied.undo = ReviseNote{Revision::retire, change.id, words};
  return applied;
}

void register_note_changes(Registry& registry, const SharedService& service) {
  registry.add_change<KeepNote>([service](Transaction& tx, const KeepNote& change, const ChangeSource& /*source*/) {
    return keep_note(*service, tx, change);
  });
  registry.add_change<ReviseNote>([service](Transaction& tx, const ReviseNote& change, const ChangeSource& /*source*/) {
    return revise_note(*service, tx, change);
  });
}

}  // namespace kith::memory
