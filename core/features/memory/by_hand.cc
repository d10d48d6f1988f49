#include "core/features/memory/by_hand.h"

#include "core/features/memory/drift.h"

namespace kith::memory {
namespace {

/// In each direction. It also ends a circle made by hand.
constexpr size_t kVersionsFollowed = 20;
constexpr std::string_view kLinkPrefix = "mem:";

std::optional<IndexedNote> note_with_id(Index& index, std::string_view id) {
  const auto position = index.position_of(id);
  return position ? index.note_at(*position) : std::nullopt;
}

std::vector<Entry> entries_in(const Path& workspace, const std::string& file) {
  return parse_note_file(read_file(workspace / file).value_or(""), file).entries;
}

/// The note and those with the very same words. A looser likeness would take "I use C" for "I use C++".
std::vector<IndexedNote> copies_of(Index& index, const IndexedNote& note) {
  std::vector<IndexedNote> copies;
  for (const Position position : index.db().column<Position>("SELECT place FROM notes WHERE text = ?", note.text))
    copies.push_back(index.note_at(position).value());
  return copies;
}

/// The note to which a field of this one points, or the same field of one of its copies.
std::optional<IndexedNote> linked_note(Index& index, const Path& workspace, const IndexedNote& note,
                                       std::string_view field) {
  std::map<std::string, Strings> ids_by_file;
  for (const IndexedNote& copy : copies_of(index, note)) ids_by_file[copy.file].push_back(copy.id);
  for (const auto& [file, ids] : ids_by_file) {
    for (const Entry& entry : entries_in(workspace, file)) {
      if (!has(ids, entry.id) || !entry.field(field).starts_with(kLinkPrefix)) continue;
      if (auto linked = note_with_id(index, entry.field(field).substr(kLinkPrefix.size()))) return linked;
    }
  }
  return std::nullopt;
}

void remove_entries(const Path& workspace, const std::string& file, const IndexedNote& like) {
  const std::string content = read_file(workspace / file).value_or("");
  std::string kept;
  size_t done = 0;
  for (const Entry& entry : parse_note_file(content, file).entries) {
    if (statement(entry.text) != like.text) continue;
    kept += content.substr(done, entry.begin - done);
    done = entry.end;
  }
  if (done > 0) replace_file(workspace / file, kept + content.substr(done));
}

}  // namespace

std::vector<IndexedNote> latest_notes(Index& index, size_t limit, size_t skip, bool with_retired, Instant now) {
  std::vector<IndexedNote> notes;
  for (const Position position : index.db().column<Position>(
           "SELECT place FROM notes WHERE ?1 OR (status != ?2 AND coalesce(valid_until > ?3, 1)) "
           "ORDER BY time DESC, shelf DESC, place DESC LIMIT ?4 OFFSET ?5",
           with_retired, Status::historical, now, limit, skip)) {
    notes.push_back(index.note_at(position).value());
  }
  return notes;
}

std::vector<IndexedNote> versions_of(Index& index, const Path& workspace, std::string_view id) {
  const auto note = note_with_id(index, id);
  if (!note) return {};
  std::vector<IndexedNote> versions{*note};
  for (const std::string_view field : {"superseded_by", "supersedes"}) {
    for (size_t step = 0; step < kVersionsFollowed; ++step) {
      const auto next = linked_note(index, workspace, versions.back(), field);
      const auto is_next = [&](const IndexedNote& known) { return known.id == next->id; };
      if (!next || std::any_of(versions.begin(), versions.end(), is_next)) break;
      versions.push_back(*next);
    }
    if (field == "superseded_by") std::reverse(versions.begin(), versions.end());
  }
  return versions;
}

std::vector<StoredNote> notes_around(Index& index, const Path& workspace, std::string_view id) {
  const auto note = note_with_id(index, id);
  if (!note) return {};
  std::set<std::string> files;
  for (const IndexedNote& copy : copies_of(index, *note)) files.insert(copy.file);
  if (const auto newer = linked_note(index, workspace, *note, "superseded_by")) files.insert(newer->file);
  std::vector<StoredNote> notes;
  for (const auto& file : files) {
    for (Entry& entry : entries_in(workspace, file)) notes.push_back({std::move(entry), file, section_of(file)});
  }
  return notes;
}

bool correct_note(JobRun& run, std::string_view id, const std::string& text) {
  if (!revise(run, id, Status::historical)) return false;
  const StoredNote& old =
      *std::find_if(run.notes.begin(), run.notes.end(), [&](const StoredNote& each) { return each.id == id; });
  Entry entry = new_entry(run.random.hex(kIdDigits), layer_of(old.section), run.now, text, "correction");
  for (const char* key : {"tags", "importance", "durability", "scope"}) {
    if (!old.field(key).empty()) entry.fields[key] = old.field(key);
  }
  // These are the person's own words, so they are certain and never pruned.
  entry.fields["confidence"] = decimal(1, 2);
  entry.fields["pinned"] = "true";
  entry.fields["supersedes"] = std::string(kLinkPrefix) + old.id;
  run.changes.set(old, "superseded_by", std::string(kLinkPrefix) + entry.id);
  run.changes.added[file_for(old.section, run.zone.day(run.now))].push_back(std::move(entry));
  return true;
}

bool delete_note(Notebook& notebook, std::string_view id) {
  const Path& workspace = notebook.workspace();
  std::optional<IndexedNote> note;
  notebook.read_index([&](Index& index) {
    const store::SqlTransaction keeps_other_writers_out(index.db());
    note = note_with_id(index, id);
    if (!note) return;
    std::set<std::string> files;
    for (const IndexedNote& copy : copies_of(index, *note)) files.insert({copy.file, archive_for(copy.file)});
    // What it was copied from may since have been archived.
    for (const auto folder : kArchiveFolders) {
      for (const auto& file : markdown_in(workspace, folder)) {
        if (contains(read_file(workspace / file).value_or(""), note->text)) files.insert(file);
      }
    }
    for (const auto& file : files) remove_entries(workspace, file, *note);
  });
  // Consulting again takes it out of the index, and the checkpoint out of the index's log.
  notebook.read_index([](Index& index) { index.db().execute("PRAGMA wal_checkpoint(TRUNCATE)"); });
  return note.has_value();
}

}  // namespace kith::memory
