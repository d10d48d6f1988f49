#include <unordered_map>

#include "core/features/memory/jobs.h"

namespace kith::memory {
namespace {

constexpr size_t kRepeatsKept = 30;

/// The note that stays takes over when its repeats were made, which is the evidence that promotion counts.
void merge_repeats(JobRun& run, const std::vector<const StoredNote*>& group) {
  const StoredNote& winner =
      **std::max_element(group.begin(), group.end(), [](const StoredNote* a, const StoredNote* b) {
        return std::pair(best_importance(*a), b->status()) < std::pair(best_importance(*b), a->status());
      });
  std::vector<Instant> times;
  Strings tags = winner.list("tags");
  for (const StoredNote* note : group) {
    for (const Instant time : times_stated(*note)) times.push_back(time);
    if (note == &winner) continue;
    for (const auto& tag : note->list("tags")) {
      if (!has(tags, tag)) tags.push_back(tag);
    }
    // Such fields as a person's own are kept.
    for (const auto& [key, value] : note->fields) {
      if (winner.field(key).empty() && key != "initial_importance") run.changes.set(winner, key, value);
    }
    run.changes.edited[note->file].archived.insert(note->id);
    ++run.counts["merged"];
  }
  std::sort(times.begin(), times.end());
  times.erase(std::find(times.begin(), times.end(), winner.time));
  Strings repeats;
  for (size_t i = times.size() - std::min(times.size(), kRepeatsKept); i < times.size(); ++i)
    repeats.push_back(format_utc(times[i]));
  run.changes.set(winner, "repeated_at", write_list(repeats));
  if (tags != winner.list("tags")) run.changes.set(winner, "tags", write_list(tags));
}

bool is_prunable(const StoredNote& note) { return note.section == Section::episodic && note.field("pinned") != "true"; }

/// Such a note was retired by hand, or by an earlier version.
bool is_misplaced(const StoredNote& note) { return note.retired() != note.file.starts_with(kRetiredFolder); }

void prune_episode(JobRun& run, const StoredNote& note, Days retention) {
  const auto day = parse_day(Path(file_by_status(note.file, false)).stem().string());
  if (!day) return;
  if (const Instant end = run.zone.instant(*day + retention + Days(1)); end > run.now) return run.again_at(end);
  auto& file = run.changes.edited[note.file];
  file.archived.insert(note.id);
  file.archive_whole = true;
  ++run.counts["archived"];
}

}  // namespace

void keep_for_consolidation(std::vector<StoredNote>& of_file) {
  const auto form_of = [](const StoredNote& note) {
    return note.section == Section::semantic && !note.retired() ? normal_form(note.text) : "";
  };
  std::unordered_map<std::string, size_t> repeats;
  for (const StoredNote& note : of_file) ++repeats[form_of(note)];
  std::erase_if(of_file, [&](const StoredNote& note) {
    if (is_prunable(note) || is_misplaced(note)) return false;
    if (note.retired()) return true;
    return !note.instant("valid_until") && (note.section != Section::semantic || repeats.at(form_of(note)) == 1);
  });
}

void consolidate(JobRun& run, Days retention) {
  run.counts = {{"merged", 0}, {"expired", 0}, {"archived", 0}};
  std::unordered_map<std::string, std::vector<const StoredNote*>> groups;
  for (const StoredNote& note : run.notes) {
    if (is_prunable(note)) prune_episode(run, note, retention);
    // An edit with no changes moves each note to the file in which it belongs.
    if (is_misplaced(note)) run.changes.edited.try_emplace(note.file);
    if (note.retired()) continue;
    if (has_expired(note, run.now)) {
      run.changes.set(note, "status", name(Status::historical));
      ++run.counts["expired"];
    } else if (const auto until = note.instant("valid_until")) {
      run.again_at(*until);
    } else if (note.section == Section::semantic) {
      groups[note.file + " " + normal_form(note.text)].push_back(&note);
    }
  }
  for (const auto& group : groups) {
    if (group.second.size() == 1) continue;
    if (run.counts["merged"] >= run.limit) return run.again_at(run.now);
    merge_repeats(run, group.second);
  }
}

}  // namespace kith::memory
