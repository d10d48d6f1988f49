#include "core/features/memory/job_input.h"

#include "core/features/memory/occasions.h"

namespace kith::memory {
namespace {

/// Searching each copy for more ids than this would take longer than parsing it.
constexpr size_t kIdsSearchedFor = 50;
/// One run asks about few notes, so it reads no further file once it has this many to choose from.
constexpr size_t kEnoughForOccasions = 200;

bool reads_section(Job job, Section section) {
  switch (job) {
    case Job::importance: return layer_of(section) != Layer::identity;
    case Job::extract: return section == Section::episodic;
    case Job::promote: return section != Section::episodic;
    case Job::hygiene: return false;
    case Job::consolidate:
    case Job::drift:
    case Job::occasions: break;
  }
  return true;
}

void keep_needed(Job job, std::vector<StoredNote>& of_file, Instant now) {
  const auto keep = [&](bool (*is_needed)(const StoredNote&, Instant)) {
    std::erase_if(of_file, [&](const StoredNote& note) { return !is_needed(note, now); });
  };
  switch (job) {
    case Job::importance: return keep(is_scored);
    case Job::extract: return keep(awaits_extraction);
    case Job::promote: return keep(bears_on_promotion);
    case Job::consolidate: return keep_for_consolidation(of_file);
    case Job::drift: return keep_fields_for_drift(of_file);
    case Job::occasions: return keep(lacks_occasions);
    case Job::hygiene: return;
  }
}

/// An interrupted run, or the older system, may have made a copy without marking the episode.
void add_existing_copies(std::vector<StoredNote>& episodes, const Notebook& notebook, const NoteListing& listing) {
  Strings ids;
  for (const StoredNote& note : episodes) ids.push_back(note.id);
  const auto may_be_copy = [&](std::string_view bytes) {
    return contains(bytes, "origin_id") &&
           (ids.size() > kIdsSearchedFor ||
            std::any_of(ids.begin(), ids.end(), [&](const std::string& id) { return contains(bytes, id); }));
  };
  for (const ListedFile& listed : listing.files) {
    if (ids.empty() || listed.section != Section::semantic || listed.bytes > kMaxFileBytes) continue;
    for (Entry& copy : pick_entries(read_file(notebook.workspace() / listed.file).value_or(""), may_be_copy))
      episodes.push_back({std::move(copy), listed.file, listed.section});
  }
}

}  // namespace

std::vector<StoredNote> JobInput::notes_for(Job job, const Notebook& notebook, Instant now) {
  const std::lock_guard lock(mutex_);
  // A job needs fewer notes as time passes, so it may need more once the clock has gone back.
  if (now < std::exchange(latest_time_, now)) idle_files_.clear();
  const auto was_idle = std::exchange(idle_files_[job], {});
  const auto listing = notebook.listing();
  std::vector<StoredNote> notes;
  for (const ListedFile& listed : listing->files) {
    if (!reads_section(job, listed.section) || (job == Job::occasions && notes.size() >= kEnoughForOccasions)) continue;
    const uint64_t version = hash_of(listed.stamp, hash_of(listed.file));
    auto of_file = was_idle.contains(version) ? std::vector<StoredNote>() : notebook.read(listed.file).notes;
    keep_needed(job, of_file, now);
    if (of_file.empty()) idle_files_[job].insert(version);
    std::move(of_file.begin(), of_file.end(), std::back_inserter(notes));
  }
  if (job == Job::extract) add_existing_copies(notes, notebook, *listing);
  return notes;
}

}  // namespace kith::memory
