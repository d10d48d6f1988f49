// `/care note` and `kith_revise`.
#include "core/base/utf8.h"
#include "core/features/memory/note_changes.h"
#include "core/features/memory/recall.h"
#include "core/features/memory/revisions.h"
#include "core/features/memory/service.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/outreach/guard.h"

namespace kith::memory {
namespace {

constexpr size_t kNotesInAReply = 8;
constexpr size_t kNoteInAReply = 200;

std::vector<IndexedNote> find_notes(Index& index, const PersonNotes& own, const Request& request) {
  if (trim(request.query).empty()) return latest_notes(index, request.limit, 0, request.include_historical, own.now);
  std::vector<IndexedNote> notes;
  for (auto& hit : recall(index, request, own.now, own.zone)) notes.push_back(std::move(hit.note));
  return notes;
}

/// Removes a note if a higher layer has a copy of it, so that the user sees each statement once.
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

struct ReviseArguments {
  NoteAction action = NoteAction::restore;
  std::string id, text;
  /// The revision of the note from which a correction began, or empty.
  std::string revision;
};
KITH_JSON(ReviseArguments, action, id, text, revision)

/// Applies the action to a note that has just been read from its file. Returns the id of the note that results.
Result<std::string> revise_found_note(Transaction& tx, const StoredNote& note, const ReviseArguments& args,
                                      Reader reader) {
  const auto apply = [&](const Change& change, const std::string& id) {
    return apply_change(tx, change, tx.source(reader)).map([&](const Applied& /*applied*/) { return id; });
  };
  switch (args.action) {
    case NoteAction::retire:
      return note.retired() ? note.id : apply(ReviseNote{Revision::retire, note.id, note.text}, note.id);
    case NoteAction::restore:
      if (!note.retired() && !has_expired(note, tx.person.now)) return note.id;
      return apply(ReviseNote{Revision::restore, note.id, note.text}, note.id);
    case NoteAction::erase: return apply(ReviseNote{Revision::erase, note.id}, note.id);
    case NoteAction::correct: break;
  }
  // A second correction of the same wording would leave two notes that both count as true.
  if (note.retired() || (!args.revision.empty() && args.revision != revision_of(note.text)))
    return invalid(tx.person.say("memory.stale_edit"));
  const std::string text(trim(replace_all(redact(args.text), "\r\n", "\n")));
  if (text == statement(note.text)) return note.id;
  const KeepNote correction = correction_of(note, text, tx.person);
  return apply(correction, correction.id);
}

Result<Json> revise_tool(Service& service, const ToolCall& call, const ReviseArguments& args) {
  if (args.action == NoteAction::correct && trim(one_line(args.text)).empty())
    return invalid("correct needs the new text");
  const auto note = find_note(service.notebook_of(*call.caller.person_id), bare_id(args.id));
  if (!note) return fail(Code::not_found, "there is no note with the id " + quote(bare_id(args.id), 40));
  return call.transact([&](Transaction& tx) {
    return revise_found_note(tx, *note, args, call.reader()).map([&](const std::string& id) {
      return Json{{"id", id}, {"status", args.action == NoteAction::retire ? Status::historical : Status::active}};
    });
  });
}

/// Reads `ID` or `ID NEW WORDS`. An editor sends `ID@REVISION "NEW WORDS"`, with the words as a JSON string, since a
/// command is one line. Nothing means that the words do not fit the action.
std::optional<ReviseArguments> read_operands(NoteAction action, std::string_view words) {
  const auto [target, rest] = first_word(words);
  const size_t at = target.find('@');
  ReviseArguments args{action, bare_id(target.substr(0, at)), std::string(rest)};
  if (at != std::string_view::npos) {
    const auto text = parse_json(rest, "the note");
    if (!text || !text->is_string()) return std::nullopt;
    args.revision = target.substr(at + 1);
    args.text = text->get<std::string>();
  }
  if (args.id.empty() || (action == NoteAction::correct) == trim(one_line(args.text)).empty()) return std::nullopt;
  return args;
}

CommandReply note_command(Service& service, const CommandCall& call) {
  const PersonNotes own = service.notes_of(call.runtime, *call.caller.person_id);
  const auto words = first_word(call.arguments);
  const auto action = find_named<NoteAction>(value_of("care.verb", fold(words.first)).value_or(""));
  if (!action) {
    std::vector<IndexedNote> notes;
    own.notebook->read_index([&](Index& index) {
      notes = find_notes(index, own, {std::string(call.arguments), kNotesInAReply, kNotesInAReply});
    });
    return call.transact([&](Transaction& tx) { return list_notes(tx.person, notes); });
  }
  const auto args = read_operands(*action, words.second);
  const auto note = args ? find_note(*own.notebook, args->id) : std::nullopt;
  return call.transact([&](Transaction& tx) -> CommandReply {
    const PersonContext& person = tx.person;
    if (!args) return invalid(person.say("care.note.how"));
    if (!note)
      return fail(Code::not_found,
                  person.say("care.note.not_found", {{"id", outreach::defuse(shorten(args->id, 40), {})}}));
    return revise_found_note(tx, *note, *args, Reader::user).map([&](const std::string& id) {
      return person.say(action == NoteAction::correct && id == note->id ? "memory.unchanged"
                                                                        : "care.note." + name(*action));
    });
  });
}

}  // namespace

void register_note_commands(Registry& registry, const SharedService& service) {
  add_tool(registry, service, "kith_revise", revise_tool);
  registry.commands["/care note"] = [service](const CommandCall& call) { return note_command(*service, call); };
}

}  // namespace kith::memory
