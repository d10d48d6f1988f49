// What the page shows of a person's notes, their profile and their people, and the pinning of a note.
#include <algorithm>
#include <map>
#include <set>

#include "core/base/utf8.h"
#include "core/features/memory/fact_checks.h"
#include "core/features/memory/note_changes.h"
#include "core/features/memory/recall.h"
#include "core/features/memory/revisions.h"
#include "core/outreach/guard.h"

namespace kith::memory {
namespace {

constexpr size_t kNotesOnThePage = 40;
constexpr int kProblemsOnThePage = 5;
constexpr size_t kSearchWordsUsed = 12;
constexpr size_t kPeopleOnThePage = 60;
constexpr size_t kFactsAPerson = 20;
constexpr size_t kPinnedWordsNamed = 120;

Json note_row(const StoredNote& note, const PersonNotes& own) {
  return {{"id", note.id},
          {"text", statement(note.text)},
          {"revision", revision_of(note.text) + (note.retired() ? "-retired" : "")},
          {"shelf", note.section},
          {"retired", note.retired() || has_expired(note, own.now)},
          {"pinned", note.field("pinned") == "true"},
          {"words", note.field("quote")},
          {"at", own.zone.iso(note.time)},
          {"file", note.file}};
}

/// The notes that hold every typed word or part of a word, the newest first. A note and its copies in higher layers
/// are one to the reader, who sees the highest.
std::vector<Position> notes_containing(Index& index, const PageQuery& query, Instant now) {
  Json words = Json::array();
  const std::string typed = one_line(query.query);
  for (const auto word : split(typed, ' ')) {
    if (!word.empty() && words.size() < kSearchWordsUsed) words.push_back(Json::array({word, fold(word)}));
  }
  return index.db().column<Position>(
      "WITH words AS MATERIALIZED (SELECT lower(value ->> 0) AS typed, value ->> 1 AS folded FROM json_each(?4)) "
      "SELECT place, min(shelf), status != ?2 AND coalesce(valid_until > ?3, 1) AS holds FROM notes WHERE (?1 OR "
      "holds) "
      "AND NOT EXISTS (SELECT 1 FROM words WHERE NOT instr(lower(text), typed) AND NOT instr(terms, folded)) "
      "GROUP BY text, holds ORDER BY time DESC, place DESC",
      query.retired, Status::historical, now, words);
}

/// Those notes, and after them what recall finds by other forms of the words.
std::vector<Position> search_notes(Index& index, const PageQuery& query, const PersonNotes& own) {
  auto found = notes_containing(index, query, own.now);
  if (trim(query.query).empty() || found.size() >= kNotesOnThePage) return found;
  std::set<std::string> texts;
  for (const Position position : found) {
    if (const auto note = index.note_at(position)) texts.insert(note->text);
  }
  for (const Hit& hit :
       recall(index, {query.query, kNotesOnThePage, kNotesOnThePage, query.retired}, own.now, own.zone)) {
    if (texts.insert(hit.note.text).second) found.push_back(index.position_of(hit.note.id).value());
  }
  return found;
}

/// Unlike `Service::notes_of`, this commits nothing.
PersonNotes notes_for_page(Service& service, const PageRequest& page) {
  PersonNotes own;
  page.runtime.preview(page.person_id, [&](Transaction& tx) { own = service.notes_of(tx.person); });
  return own;
}

Json notes_section(Service& service, const PageRequest& page) {
  const PersonNotes own = notes_for_page(service, page);
  const Path& workspace = own.notebook->workspace();
  Json section = paging(page, kNotesOnThePage, 0);
  section.update({{"rows", Json::array()}, {"problems", Json::array()}});
  // Reading the index would create it.
  if (note_files(workspace).empty()) return section;
  std::vector<IndexedNote> notes;
  own.notebook->read_index([&](Index& index) {
    section["problems"] = problems_json(index.problems(kProblemsOnThePage));
    if (page.row) {
      if (auto note = note_with_id(index, *page.row)) notes.push_back(std::move(*note));
    } else if (page.note) {
      notes = versions_of(index, workspace, *page.note);
    } else {
      const auto found = search_notes(index, page, own);
      section.update(paging(page, kNotesOnThePage, found.size()));
      for (size_t i = page.skip; i < std::min(found.size(), page.skip + kNotesOnThePage); ++i) {
        if (auto note = index.note_at(found[i])) notes.push_back(std::move(*note));
      }
    }
  });
  for (const StoredNote& note : read_whole(workspace, notes)) section["rows"].push_back(note_row(note, own));
  return section;
}

/// The true notes that are about someone, by that person's name or else by their relation. The newest is first.
std::map<std::string, std::vector<StoredNote>> notes_by_person(const PersonNotes& own) {
  const Path& workspace = own.notebook->workspace();
  std::vector<StoredNote> notes;
  // Most entries have no such field, and parsing them all would be slow.
  const auto may_be_about_someone = [](std::string_view bytes) { return contains(bytes, "about:"); };
  for (const std::string& file : note_files(workspace)) {
    for (Entry& entry : pick_entries(read_file(workspace / file).value_or(""), may_be_about_someone)) {
      if (!entry.retired() && !has_expired(entry, own.now) && !entry.list("about").empty())
        notes.push_back({std::move(entry), file, section_of(file)});
    }
  }
  std::stable_sort(notes.begin(), notes.end(),
                   [](const StoredNote& a, const StoredNote& b) { return a.time > b.time; });
  std::map<std::string, std::vector<StoredNote>> people;
  std::set<std::string> texts;
  for (const StoredNote& note : notes) {
    if (texts.emplace(statement(note.text)).second) people[note.list("about").front()].push_back(note);
  }
  return people;
}

Json people_rows(const PersonNotes& own) {
  std::vector<Json> rows;
  for (const auto& [called, notes] : notes_by_person(own)) {
    Json row{{"name", called}, {"relation", ""}, {"total", notes.size()}};
    for (const StoredNote& note : notes) {
      if (row["relation"].get<std::string>().empty() && !names_in(note).empty())
        row["relation"] = note.field("relation");
      if (row["facts"].size() < kFactsAPerson) row["facts"].push_back(note_row(note, own));
    }
    rows.push_back(std::move(row));
  }
  std::stable_sort(rows.begin(), rows.end(),
                   [](const Json& a, const Json& b) { return a.at("total") > b.at("total"); });
  rows.resize(std::min(rows.size(), kPeopleOnThePage));
  return rows;
}

Json knowledge_section(Service& service, const PageRequest& page) {
  const Json profile = page.preview([](Transaction& tx) -> Json {
    for (const std::string& block : gather(tx.registry.stable_context, tx)) {
      if (block.starts_with(say(Language::en, "prompt.memory.profile"))) return block;
    }
    return "";
  });
  return {{"profile", profile}, {"people", people_rows(notes_for_page(service, page))}};
}

/// A pinned note is never pruned to the archive.
struct PinNote {
  static constexpr std::string_view kType = "pin_note";
  std::string id, words;
  bool pinned = true;
};
KITH_JSON(PinNote, id, words, pinned)

Applied pin_note(Service& service, Transaction& tx, const PinNote& change) {
  tx.next_steps.emplace_back([own = service.notes_of(tx.person), change](Runtime& /*runtime*/) {
    const auto note = find_note(*own.notebook, change.id);
    if (!note) return;
    FileEdits edits;
    edits.set(*note, "pinned", change.pinned ? "true" : "false");
    own.notebook->apply(edits);
  });
  return {public_id(change.id),
          tx.person.say(change.pinned ? "page.memory.pinned" : "page.memory.unpinned", {{"words", change.words}}),
          PinNote{change.id, change.words, !change.pinned}};
}

CommandReply pin_command(Service& service, const CommandCall& call, bool pinned) {
  const auto note = find_note(service.notebook_of(*call.caller.person_id), bare_id(call.arguments));
  return call.transact([&](Transaction& tx) -> CommandReply {
    if (!note)
      return fail(Code::not_found,
                  tx.person.say("care.note.not_found", {{"id", outreach::defuse(shorten(call.arguments, 40), {})}}));
    if ((note->field("pinned") == "true") == pinned) return tx.person.say("care.unchanged");
    const PinNote change{note->id, shorten(one_line(statement(note->text)), kPinnedWordsNamed), pinned};
    return apply_change(tx, change, tx.source(Reader::user)).map([](const Applied& applied) {
      return outreach::defuse(applied.summary, {});
    });
  });
}

}  // namespace

void register_page(Registry& registry, const SharedService& service) {
  registry.page_sections["memory"] = [service](const PageRequest& page) { return notes_section(*service, page); };
  registry.page_sections["knowledge"] = [service](const PageRequest& page) {
    return knowledge_section(*service, page);
  };
  registry.commands["/care pin"] = [service](const CommandCall& call) { return pin_command(*service, call, true); };
  registry.commands["/care unpin"] = [service](const CommandCall& call) { return pin_command(*service, call, false); };
  registry.add_change<PinNote>([service](Transaction& tx, const PinNote& change, const ChangeSource& /*source*/) {
    return pin_note(*service, tx, change);
  });
}

}  // namespace kith::memory
