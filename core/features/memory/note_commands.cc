// A person's notes on the page, and `/care note`.
#include "core/features/memory/by_hand.h"

#include "core/base/utf8.h"
#include "core/features/memory/drift.h"
#include "core/features/memory/part.h"
#include "core/features/memory/recall.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/outreach/guard.h"
#include "core/runtime/part.h"

namespace kith {
namespace {

constexpr size_t kNotesOnThePage = 40;
constexpr size_t kNotesInAReply = 8;
constexpr int kProblemsOnThePage = 5;
/// With its command and id, this still fits one chat message.
constexpr size_t kNoteOnThePage = 3500;
constexpr size_t kNoteInAReply = 200;

bool is_retired(const memory::Card& card, Instant now) {
  return card.status == memory::Status::historical || (card.valid_until && *card.valid_until <= now);
}

std::vector<memory::Card> find_notes(memory::Index& index, const MemoryDesk& desk, const memory::Request& request,
                                     size_t skip) {
  if (trim(request.query).empty())
    return latest_notes(index, request.limit, skip, request.include_historical, desk.now);
  std::vector<memory::Card> cards;
  for (auto& hit : recall(index, request, desk.now, desk.zone)) cards.push_back(std::move(hit.card));
  return cards;
}

/// A note and its copies in higher layers are one to the reader, who sees the highest.
std::vector<memory::Card> without_copies(const std::vector<memory::Card>& cards, Instant now) {
  std::vector<memory::Card> distinct;
  std::map<std::pair<std::string, bool>, size_t> seen;
  for (const auto& card : cards) {
    const auto [known, is_new] = seen.emplace(std::pair(card.text, is_retired(card, now)), distinct.size());
    if (is_new) distinct.push_back(card);
    if (card.shelf < distinct[known->second].shelf) distinct[known->second] = card;
  }
  return distinct;
}

std::string list_notes(const PersonContext& person, const MemoryDesk& desk, std::string_view query) {
  std::vector<memory::Card> cards;
  desk.notebook->consult([&](memory::Index& index) {
    cards = find_notes(index, desk, {std::string(query), kNotesInAReply, kNotesInAReply}, 0);
  });
  Strings lines;
  for (const auto& card : without_copies(cards, desk.now)) {
    lines.push_back(person.say("care.note.line", {{"id", card.id},
                                                  {"day", format_day(desk.zone.day(card.time))},
                                                  {"text", outreach::defuse(shorten(card.text, kNoteInAReply), {})}}));
  }
  return (lines.empty() ? person.say("care.note.none") : join(lines, "\n")) + "\n" + person.say("care.note.how");
}

/// False if there is no such note.
bool change_note(const MemoryDesk& desk, const std::string& verb, std::string_view id, std::string_view text) {
  memory::Notebook& notebook = *desk.notebook;
  if (verb == "delete") return delete_note(notebook, id);
  std::vector<memory::Filed> notes;
  notebook.consult([&](memory::Index& index) { notes = notes_around(index, notebook.workspace(), id); });
  memory::Run run{notes, desk.now, desk.zone, Random(desk.seed), notes.size()};
  const bool found = verb == "correct"
                         ? correct_note(run, id, redact(text))
                         : revise(run, id, verb == "retire" ? memory::Status::historical : memory::Status::active);
  notebook.apply(run.changes);
  return found;
}

}  // namespace

Result<Json> revise_tool(const ToolCall& call) {
  std::string id = call.text("id");
  if (id.starts_with("mem:")) id.erase(0, 4);
  const std::string action = call.text("action");
  if (!change_note(call.runtime.part<MemoryPart>("memory").desk(call.runtime, *call.caller.person_id), action, id, ""))
    return fail(Code::not_found, "there is no note with the id " + quote(id, 40));
  return Json{{"id", id}, {"status", action == "retire" ? memory::Status::historical : memory::Status::active}};
}

std::optional<CommandReply> MemoryPart::command(Transaction& tx, std::string_view name, std::string_view arguments) {
  if (name != "/care note") return std::nullopt;
  const PersonContext& person = tx.person;
  const auto [word, rest] = first_word(arguments);
  const std::string verb = value_of("care.verb", fold(word)).value_or("");
  if (!has(names("correct", "retire", "restore", "delete"), verb)) return list_notes(person, desk(person), arguments);
  auto [id, text] = first_word(rest);
  if (id.starts_with("mem:")) id.remove_prefix(4);
  if (id.empty() || (verb == "correct") == text.empty()) return invalid(person.say("care.note.how"));
  if (!change_note(desk(person), verb, id, text))
    return fail(Code::not_found, person.say("care.note.not_found", {{"id", outreach::defuse(shorten(id, 40), {})}}));
  if (verb == "correct") plan_memory_jobs(person, person.now);
  return person.say("care.note." + verb);
}

Json MemoryPart::overview(const Viewing& viewing) {
  MemoryDesk own;
  viewing.runtime.preview(viewing.person_id, [&](Transaction& tx) { own = desk(tx.person); });
  const Json& args = viewing.args;
  const Path& workspace = own.notebook->workspace();
  const memory::Request request{args.value("query", ""), kNotesOnThePage, kNotesOnThePage,
                                args.value("retired", false)};
  const size_t skip = args.value("skip", size_t{0});
  Json section{{"rows", Json::array()}, {"next", nullptr}, {"problems", Json::array()}};
  // Consulting would create an index.
  if (memory::note_files(workspace).empty()) return section;
  std::vector<memory::Card> cards;
  own.notebook->consult([&](memory::Index& index) {
    section["problems"] = problems_json(index.problems(kProblemsOnThePage));
    if (const auto note = member<std::string>(args, "note")) {
      cards = versions_of(index, workspace, *note);
      return;
    }
    cards = find_notes(index, own, request, skip);
    if (trim(request.query).empty() && cards.size() == request.limit) section["next"] = skip + request.limit;
    cards = without_copies(cards, own.now);
  });
  for (const auto& card : cards) {
    section["rows"].push_back({{"id", card.id},
                               {"text", shorten(card.text, kNoteOnThePage)},
                               {"shelf", card.shelf},
                               {"retired", is_retired(card, own.now)},
                               {"at", own.zone.iso(card.time)},
                               {"file", card.file}});
  }
  return section;
}

}  // namespace kith
