// A person's notes on the page, and `/care note`.
#include "core/features/memory/by_hand.h"

#include "core/base/utf8.h"
#include "core/features/memory/drift.h"
#include "core/features/memory/maintenance.h"
#include "core/features/memory/recall.h"
#include "core/features/memory/service.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/outreach/guard.h"

namespace kith::memory {
namespace {

constexpr size_t kNotesOnThePage = 40;
constexpr size_t kNotesInAReply = 8;
constexpr int kProblemsOnThePage = 5;
/// With its command and id, this still fits one chat message.
constexpr size_t kNoteOnThePage = 3500;
constexpr size_t kNoteInAReply = 200;

bool is_retired(const IndexedNote& note, Instant now) {
  return note.status == Status::historical || (note.valid_until && *note.valid_until <= now);
}

std::vector<IndexedNote> find_notes(Index& index, const PersonNotes& own, const Request& request, size_t skip) {
  if (trim(request.query).empty()) return latest_notes(index, request.limit, skip, request.include_historical, own.now);
  std::vector<IndexedNote> notes;
  for (auto& hit : recall(index, request, own.now, own.zone)) notes.push_back(std::move(hit.note));
  return notes;
}

/// A note and its copies in higher layers are one to the reader, who sees the highest.
std::vector<IndexedNote> without_copies(const std::vector<IndexedNote>& notes, Instant now) {
  std::vector<IndexedNote> distinct;
  std::map<std::pair<std::string, bool>, size_t> seen;
  for (const auto& note : notes) {
    const auto [known, is_new] = seen.emplace(std::pair(note.text, is_retired(note, now)), distinct.size());
    if (is_new) distinct.push_back(note);
    if (note.section < distinct[known->second].section) distinct[known->second] = note;
  }
  return distinct;
}

std::string list_notes(const PersonContext& person, const std::vector<IndexedNote>& notes) {
  Strings lines;
  for (const auto& note : without_copies(notes, person.now)) {
    lines.push_back(person.say("care.note.line", {{"id", note.id},
                                                  {"day", format_day(person.zone().day(note.time))},
                                                  {"text", outreach::defuse(shorten(note.text, kNoteInAReply), {})}}));
  }
  return (lines.empty() ? person.say("care.note.none") : join(lines, "\n")) + "\n" + person.say("care.note.how");
}

enum class NoteAction { correct, retire, restore, erase };
constexpr auto names_of(NoteAction /*unused*/) { return names("correct", "retire", "restore", "delete"); }

/// False if there is no such note.
bool change_note(const PersonNotes& own, NoteAction verb, std::string_view id, std::string_view text) {
  Notebook& notebook = *own.notebook;
  if (verb == NoteAction::erase) return delete_note(notebook, id);
  std::vector<StoredNote> notes;
  notebook.read_index([&](Index& index) { notes = notes_around(index, notebook.workspace(), id); });
  JobRun run{notes, own.now, own.zone, Random(own.seed), notes.size()};
  const bool found = verb == NoteAction::correct
                         ? correct_note(run, id, redact(text))
                         : revise(run, id, verb == NoteAction::retire ? Status::historical : Status::active);
  notebook.apply(run.changes);
  return found;
}

struct ReviseArguments {
  NoteAction action = NoteAction::restore;
  std::string id;
};
KITH_JSON(ReviseArguments, action, id)

Result<Json> revise_tool(Service& service, const ToolCall& call, const ReviseArguments& args) {
  const std::string id = args.id.substr(args.id.starts_with("mem:") ? 4 : 0);
  if (!change_note(service.notes_of(call.runtime, *call.caller.person_id), args.action, id, ""))
    return fail(Code::not_found, "there is no note with the id " + quote(id, 40));
  return Json{{"id", id}, {"status", args.action == NoteAction::retire ? Status::historical : Status::active}};
}

CommandReply note_command(Service& service, const CommandCall& call) {
  const PersonNotes own = service.notes_of(call.runtime, *call.caller.person_id);
  const auto words = first_word(call.arguments);
  const auto action = find_named<NoteAction>(value_of("care.verb", fold(words.first)).value_or(""));
  if (!action) {
    std::vector<IndexedNote> notes;
    own.notebook->read_index([&](Index& index) {
      notes = find_notes(index, own, {std::string(call.arguments), kNotesInAReply, kNotesInAReply}, 0);
    });
    return call.transact([&](Transaction& tx) { return list_notes(tx.person, notes); });
  }
  const auto operands = first_word(words.second);
  const std::string_view id = operands.first.substr(operands.first.starts_with("mem:") ? 4 : 0);
  const bool complete = !id.empty() && (action == NoteAction::correct) != operands.second.empty();
  const bool found = complete && change_note(own, *action, id, operands.second);
  return call.transact([&](Transaction& tx) -> CommandReply {
    const PersonContext& person = tx.person;
    if (!complete) return invalid(person.say("care.note.how"));
    if (!found)
      return fail(Code::not_found, person.say("care.note.not_found", {{"id", outreach::defuse(shorten(id, 40), {})}}));
    if (action == NoteAction::correct) plan_all_jobs(person, person.now);
    return person.say("care.note." + name(*action));
  });
}

Json notes_section(Service& service, const PageRequest& page) {
  PersonNotes own;
  page.runtime.preview(page.person_id, [&](Transaction& tx) { own = service.notes_of(tx.person); });
  const Path& workspace = own.notebook->workspace();
  const Request request{page.query, kNotesOnThePage, kNotesOnThePage, page.retired};
  const size_t skip = page.skip;
  Json section{{"rows", Json::array()}, {"next", nullptr}, {"problems", Json::array()}};
  // Reading the index would create it.
  if (note_files(workspace).empty()) return section;
  std::vector<IndexedNote> notes;
  own.notebook->read_index([&](Index& index) {
    section["problems"] = problems_json(index.problems(kProblemsOnThePage));
    if (page.note) {
      notes = versions_of(index, workspace, *page.note);
      return;
    }
    notes = find_notes(index, own, request, skip);
    if (trim(request.query).empty() && notes.size() == request.limit) section["next"] = skip + request.limit;
    notes = without_copies(notes, own.now);
  });
  for (const auto& note : notes) {
    section["rows"].push_back({{"id", note.id},
                               {"text", shorten(note.text, kNoteOnThePage)},
                               {"shelf", note.section},
                               {"retired", is_retired(note, own.now)},
                               {"at", own.zone.iso(note.time)},
                               {"file", note.file}});
  }
  return section;
}

}  // namespace

void register_note_commands(Registry& registry, const SharedService& service) {
  add_tool(registry, service, "kith_revise", revise_tool);
  registry.commands["/care note"] = [service](const CommandCall& call) { return note_command(*service, call); };
  registry.page_sections["memory"] = [service](const PageRequest& page) { return notes_section(*service, page); };
}

}  // namespace kith::memory
