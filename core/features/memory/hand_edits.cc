#include "core/features/memory/hand_edits.h"

namespace kith::memory {
namespace {

/// The notes in other layers that a job copied from this one, or from which it copied this one.
std::vector<IndexedNote> copies_in_other_layers(Index& index, const IndexedNote& note) {
  std::vector<IndexedNote> copies = notes_with_text(index, note.text);
  std::erase_if(copies, [&](const IndexedNote& other) { return layer_of(other.section) == layer_of(note.section); });
  const auto made_by_job = [](const IndexedNote& each) { return each.source.starts_with("job:"); };
  if (!made_by_job(note) && std::none_of(copies.begin(), copies.end(), made_by_job)) return {};
  return copies;
}

/// An entry that is broken, or that a job has moved to the archive, is missing from the index without being deleted.
bool is_still_written(const Path& workspace, const IndexedNote& note) {
  const auto holds_it = [&](const std::string& file) {
    const std::string content = read_file(workspace / file).value_or("");
    return contains(content, "### mem:" + note.id) || !parse_note_file(content, file).problems.empty();
  };
  return holds_it(note.file) || holds_it(archive_for(note.file));
}

}  // namespace

FileEdits edits_for_copies(Index& index, const Path& workspace, const std::vector<IndexedNote>& before) {
  FileEdits edits;
  for (const IndexedNote& was : before) {
    const auto now = note_with_id(index, was.id);
    if (now && now->text == was.text && now->status == was.status) continue;
    // An edit with no changes moves a retired note out of `memory/`, or a restored one back.
    if (now && now->status != was.status) edits.edited.try_emplace(now->file);
    const auto copies = copies_in_other_layers(index, was);
    if (copies.empty() || (!now && is_still_written(workspace, was))) continue;
    for (const IndexedNote& copy : copies) {
      if (copy.status != was.status) continue;
      FileEdits::OfFile& file = edits.edited[copy.file];
      if (now) {
        if (now->text != was.text) file.texts[copy.id] = now->text;
        if (now->status != was.status) file.fields[copy.id]["status"] = name(now->status);
      } else if (std::filesystem::exists(workspace / was.file)) {
        file.deleted.insert(copy.id);
      } else {
        // A whole file may go by accident, so its copies are only retired, which can be undone.
        file.fields[copy.id]["status"] = name(Status::historical);
      }
    }
  }
  return edits;
}

}  // namespace kith::memory
