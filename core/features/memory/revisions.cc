#include "core/features/memory/revisions.h"

#include "core/features/memory/drift.h"

namespace kith::memory {
namespace {

/// In each direction. It also ends a circle made by hand.
constexpr size_t kVersionsFollowed = 20;
constexpr size_t kRevisionDigits = 8;
constexpr std::string_view kLinkPrefix = "mem:";

std::vector<Entry> entries_in(const Path& workspace, const std::string& file) {
  return parse_note_file(read_file(workspace / file).value_or(""), file).entries;
}

std::vector<Entry> entries_with_ids(const Path& file, const std::set<std::string_view>& ids) {
  return pick_entries(read_file(file).value_or(""), [&](std::string_view bytes) { return ids.contains(id_in(bytes)); });
}

/// The note to which a field of this one points, or the same field of one of its copies.
std::optional<IndexedNote> linked_note(Index& index, const Path& workspace, const IndexedNote& note,
                                       std::string_view field) {
  std::map<std::string, Strings> ids_by_file;
  for (const IndexedNote& copy : notes_with_text(index, note.text)) ids_by_file[copy.file].push_back(copy.id);
  for (const auto& [file, ids] : ids_by_file) {
    for (const Entry& entry : entries_with_ids(workspace / file, {ids.begin(), ids.end()})) {
      if (!entry.field(field).starts_with(kLinkPrefix)) continue;
      if (auto linked = note_with_id(index, entry.field(field).substr(kLinkPrefix.size()))) return linked;
    }
  }
  return std::nullopt;
}

/// The notes of every file that holds this note, a copy of it or another version: all that revising it can change.
std::vector<StoredNote> notes_around(Notebook& notebook, std::string_view id, std::vector<IndexedNote>& versions) {
  std::set<std::string> files;
  notebook.read_index([&](Index& index) {
    // Another process that rewrites a file gives its notes new positions, which must not happen between these reads.
    const store::SqlTransaction reading(index.db());
    versions = versions_of(index, notebook.workspace(), id);
    for (const IndexedNote& version : versions) {
      for (const IndexedNote& copy : notes_with_text(index, version.text)) files.insert(copy.file);
    }
  });
  std::vector<StoredNote> notes;
  for (const auto& file : files) {
    for (Entry& entry : entries_in(notebook.workspace(), file))
      notes.push_back({std::move(entry), file, section_of(file)});
  }
  return notes;
}

auto find_version(const std::vector<IndexedNote>& versions, std::string_view id) {
  return std::find_if(versions.begin(), versions.end(), [&](const IndexedNote& each) { return each.id == id; });
}

/// A correction that has been copied to a higher layer keeps its source only in the layer where it was written.
bool is_new_wording(const std::vector<StoredNote>& notes, const IndexedNote& version) {
  return std::any_of(notes.begin(), notes.end(), [&](const StoredNote& note) {
    return note.text == version.text && note.field("source") == kCorrectionSource;
  });
}

}  // namespace

std::vector<IndexedNote> latest_notes(Index& index, size_t limit, size_t skip, bool with_retired, Instant now) {
  std::vector<IndexedNote> notes;
  for (const Position position : index.db().column<Position>(
           "SELECT place FROM notes WHERE ?1 OR (status != ?2 AND coalesce(valid_until > ?3, 1)) "
           "ORDER BY time DESC, shelf DESC, place DESC LIMIT ?4 OFFSET ?5",
           with_retired, Status::historical, now, limit, skip)) {
    if (auto note = index.note_at(position)) notes.push_back(std::move(*note));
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

std::vector<StoredNote> read_whole(const Path& workspace, const std::vector<IndexedNote>& notes) {
  std::set<std::string_view> ids;
  for (const IndexedNote& note : notes) ids.insert(note.id);
  std::map<std::string, std::vector<Entry>> files;
  std::vector<StoredNote> whole;
  for (const IndexedNote& note : notes) {
    if (!files.contains(note.file)) files[note.file] = entries_with_ids(workspace / note.file, ids);
    for (const Entry& entry : files[note.file]) {
      if (entry.id == note.id) whole.push_back({entry, note.file, note.section});
    }
  }
  return whole;
}

std::optional<StoredNote> find_note(Notebook& notebook, std::string_view id) {
  std::vector<StoredNote> found;
  notebook.read_index([&](Index& index) {
    const store::SqlTransaction reading(index.db());
    if (const auto note = note_with_id(index, id)) found = read_whole(notebook.workspace(), {*note});
  });
  return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

std::string revision_of(std::string_view text) { return Random(hash_of(statement(text))).hex(kRevisionDigits); }

void retire_note(const PersonNotes& own, std::string_view id, std::string_view successor) {
  std::vector<IndexedNote> versions;
  auto notes = notes_around(*own.notebook, id, versions);
  // The successor may differ only in spelling, and must not be retired as a copy.
  std::erase_if(notes, [&](const StoredNote& note) { return note.id == successor; });
  JobRun run{notes, own.now, own.zone, Random(own.seed), notes.size()};
  revise(run, id, Status::historical);
  for (const StoredNote& note : notes) {
    if (note.id == id && !successor.empty())
      run.changes.set(note, "superseded_by", std::string(kLinkPrefix).append(successor));
  }
  own.notebook->apply(run.changes);
}

void restore_note(const PersonNotes& own, std::string_view id) {
  std::vector<IndexedNote> versions;
  auto notes = notes_around(*own.notebook, id, versions);
  auto later = find_version(versions, id);
  while (later != versions.begin() && is_new_wording(notes, *std::prev(later))) {
    if ((--later)->status != Status::historical) retire_note(own, later->id);
  }
  // Retiring moves notes to other files.
  notes = notes_around(*own.notebook, id, versions);
  JobRun run{notes, own.now, own.zone, Random(own.seed), notes.size()};
  revise(run, id, Status::active);
  own.notebook->apply(run.changes);
}

void withdraw_note(Notebook& notebook, std::string_view id) {
  std::vector<IndexedNote> versions;
  const auto notes = notes_around(notebook, id, versions);
  std::set<std::string_view> family{id};
  FileEdits edits;
  for (const Layer layer : {Layer::episodic, Layer::semantic, Layer::identity}) {
    for (const StoredNote& note : notes) {
      if (layer_of(note.section) != layer || (note.id != id && !family.contains(note.field("origin_id")))) continue;
      family.insert(note.id);
      edits.edited[note.file].deleted.insert(note.id);
    }
  }
  notebook.apply(edits);
}

Strings delete_note(Notebook& notebook, std::string_view id) {
  std::vector<IndexedNote> versions;
  const auto around = notes_around(notebook, id, versions);
  std::set<std::string_view> texts;
  for (auto version = find_version(versions, id); version != versions.end(); ++version) {
    texts.insert(version->text);
    if (!is_new_wording(around, *version)) break;
  }
  FileEdits edits;
  Strings ids;
  // What it was copied from may since have been archived, in any file.
  for (const StoredNote& note : notebook.notes_with_archive()) {
    if (!texts.contains(statement(note.text))) continue;
    edits.edited[note.file].deleted.insert(note.id);
    ids.push_back(note.id);
  }
  notebook.apply(edits);
  notebook.scrub_index();
  return ids;
}

}  // namespace kith::memory
